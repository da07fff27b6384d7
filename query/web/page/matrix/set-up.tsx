// A position for Explore, typed or set cell by cell. It has no past, so no story is told of it.

import { useState } from "preact/hooks";
import { formatBoard, formatPosition, parsePosition } from "../../reader/notation.js";
import { type Position, emptyPosition, plyOf, toMove } from "../../reader/position.js";
import { useAnswer } from "../answer.js";
import { Button, type DialogProps, Field } from "../controls.js";
import { attempt } from "../fields.js";
import { Dialog } from "../dialog.js";
import { studyOf } from "../state.js";
import { tables } from "../tables.js";
import { begin, current } from "../timeline.js";
import { BoardChoice } from "./board-choice.js";
import { favourite } from "./boards.js";
import { NAMES } from "./words.js";

export function SetUp(props: DialogProps) {
    const study = studyOf(props.state);
    // The cells go on showing the last text that could be read.
    const [position, setPosition] = useState(current(study.matrix));
    const [text, setText] = useState(formatPosition(position));
    const { refusal } = attempt(() => parsePosition(text));
    const type = (typed: string) => {
        setText(typed);
        setPosition(attempt(() => parsePosition(typed)).value ?? position);
    };
    const set = (next: Position) => type(formatPosition(next));

    // The handicap stays with the board, and another oblong board starts even.
    const isSameBoard = formatBoard(position) === formatBoard(current(study.matrix));
    const { value: handicap, failure } = useAnswer(formatBoard(position), async (signal) =>
        isSameBoard
            ? study.handicap
            : favourite(position)
              ? tables.margin(emptyPosition(position), signal)
              : 0,
    );
    const mover = toMove(position);
    const change =
        refusal || handicap === undefined
            ? undefined
            : { study: { matrix: begin(position), handicap } };
    /** A field of one line would run a pasted grid's rows together. */
    const paste = (event: ClipboardEvent) => {
        const pasted = event.clipboardData?.getData("text") ?? "";
        if (!/[\r\n]/.test(pasted)) return;
        event.preventDefault();
        const read = attempt(() => parsePosition(pasted)).value;
        type(read ? formatPosition(read) : pasted.trim().replace(/[\r\n]+/g, "/"));
    };
    return (
        <Dialog {...props} title="Set up a position" submit="Explore" change={change}>
            <BoardChoice board={position} onChange={set} />
            <Cells position={position} onChange={set} />
            <div onPaste={paste}>
                <Field
                    label="The same as text"
                    text={text}
                    reading={`${formatBoard(position)}, with ${plyOf(position)} placed. ${mover ? `${NAMES[mover]} to move.` : ""}`}
                    refusal={refusal ?? failure?.message}
                    onInput={type}
                >
                    <Button action={() => set(emptyPosition(position))}>Clear</Button>
                </Field>
            </div>
        </Dialog>
    );
}

/** A number that is chosen for one cell leaves any other. */
function Cells({
    position,
    onChange,
}: {
    position: Position;
    onChange: (position: Position) => void;
}) {
    const { columns, cells } = position;
    const put = (cell: number, number: number) =>
        onChange({
            ...position,
            cells: cells.map((old, i) => (i === cell ? number : old === number ? 0 : old)),
        });
    return (
        <div class="cells" style={{ "--columns": columns }}>
            {cells.map((number, cell) => (
                <select
                    key={cell}
                    aria-label={`Row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`}
                    value={number}
                    onChange={(event) => put(cell, Number(event.currentTarget.value))}
                >
                    <option value={0}>·</option>
                    {cells.map((_, i) => (
                        <option key={i}>{i + 1}</option>
                    ))}
                </select>
            ))}
        </div>
    );
}

// A position for Explore, edited on the board or typed. It has no past, so no story is told of it.

import { useState } from "preact/hooks";
import { formatBoard, formatPosition, readPosition } from "../../reader/notation.js";
import { type Move, type Position, cellOf, checkPosition } from "../../reader/position.js";
import { emptyPosition, toMove } from "../../reader/position.js";
import { Button, Field, Headline } from "../controls.js";
import { attempt } from "../fields.js";
import { showGame } from "../focus.js";
import { NO_GESTURE, type StateProps, studyOf } from "../state.js";
import { begin, current } from "../timeline.js";
import { BoardChoice } from "./board-choice.js";
import { Board } from "./board.js";
import { NAMES } from "./words.js";

/** As parsePosition, but a number may be used twice. */
function parseDraft(text: string): Position {
    const draft = readPosition(text);
    const cells = draft.cells.map((number, i) => (draft.cells.indexOf(number) === i ? number : 0));
    checkPosition({ ...draft, cells });
    return draft;
}

export function SetUp(props: StateProps & { draft: Position }) {
    const { state, draft, update, amend } = props;
    // The board goes on showing the last text that could be read.
    const [typed, setTyped] = useState<{ text: string; draft: Position }>();
    const text = typed?.draft === draft ? typed.text : formatPosition(draft);
    const type = (next: string) => {
        const read = attempt(() => parseDraft(next)).value ?? draft;
        setTyped({ text: next, draft: read });
        amend({ draft: read });
    };
    /** A field of one line would run a pasted grid's rows together. */
    const paste = (event: ClipboardEvent) => {
        const pasted = event.clipboardData?.getData("text") ?? "";
        if (!/[\r\n]/.test(pasted)) return;
        event.preventDefault();
        const read = attempt(() => parseDraft(pasted)).value;
        type(read ? formatPosition(read) : pasted.trim().replace(/[\r\n]+/g, "/"));
    };
    const { refusal } = attempt(() => checkPosition(parseDraft(text)));
    const cancel = () => update({ draft: undefined });
    const finish = () => {
        if (refusal) return;
        const [old, study] = [studyOf(state), { matrix: begin(draft), handicap: 0 }];
        const explore = old.matrix.positions[1] && { study: old, draft: undefined };
        if (formatPosition(draft) === formatPosition(current(old.matrix))) cancel();
        else
            amend({
                ...NO_GESTURE,
                draft: undefined,
                study,
                abandoned: { ...state.abandoned, explore },
            });
        showGame();
    };
    const write = (move: Move) => {
        const cells = draft.cells.with(cellOf(draft, move), move.number);
        amend({ draft: { ...draft, cells }, number: undefined });
    };
    // The keyboard passes through other sizes on its way down the list, so each keeps its draft.
    const [drafts] = useState(new Map<string, Position>());
    const resize = (empty: Position) =>
        amend({ draft: drafts.set(formatBoard(draft), draft).get(formatBoard(empty)) ?? empty });
    const mover = toMove(draft);
    const reading = `${formatBoard(draft)}, with ${mover ? `${NAMES[mover]} to move` : "every cell full"}.`;
    const chosen = state.number;
    const detail = refusal ?? `${reading} Choose a number or Erase, and then a cell.`;
    return (
        <main class="split set-up">
            <Board
                line={{ matrix: begin(draft), handicap: 0 }}
                chosen={chosen}
                amend={amend}
                onMove={write}
                isDraft
                headline={<Headline {...props} title="Set up a position" detail={detail} />}
            >
                <div class="toolbar">
                    <Button aria-pressed={chosen === 0} action={() => amend({ number: 0 })}>
                        Erase
                    </Button>
                    <Button action={() => update({ draft: emptyPosition(draft) })}>Clear</Button>
                    <Button action={cancel}>Cancel</Button>
                    <Button class="go" action={!refusal && finish}>
                        Done
                    </Button>
                </div>
            </Board>
            <div class="card" onPaste={paste}>
                <BoardChoice board={draft} onChange={resize} />
                <Field
                    label="The same as text"
                    text={text}
                    reading={reading}
                    refusal={refusal}
                    onInput={type}
                    onEnter={finish}
                />
            </div>
        </main>
    );
}

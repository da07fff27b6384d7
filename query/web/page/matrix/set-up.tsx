// A position for Explore, edited on the board or typed. A game's record brings its moves along.
// The text is read whole, on the chosen board. Typing never changes that choice.

import { useLayoutEffect, useState } from "preact/hooks";
import { formatBoard, formatPosition } from "../../reader/notation.js";
import { type Move, type Position, cellOf, emptyPosition, toMove } from "../../reader/position.js";
import { Button, Field, Headline } from "../controls.js";
import { showGame, useListener } from "../focus.js";
import { type Draft, NO_GESTURE, type StateProps, studyOf } from "../state.js";
import { begin, current } from "../timeline.js";
import { BoardChoice } from "./board-choice.js";
import { Board, chooseNumber } from "./board.js";
import { readText, textOf, withText } from "./draft.js";
import { useMargin } from "./handicap.js";
import { lineOf } from "./review.js";
import { NAMES, handicapWords } from "./words.js";

export function SetUp(props: StateProps & { draft: Draft }) {
    const { state, draft, update, amend } = props;
    const old = studyOf(state);
    const text = textOf(draft, old);
    const { game, refusal, other } = readText(text, draft);
    const even = useMargin(game?.start ?? draft, game?.handicap === "even");
    const handicap = game?.handicap === "even" ? even.value : game?.handicap;

    const edit = (next: Draft | undefined) => amend({ ...NO_GESTURE, draft: next });
    const write = (move: Move) => {
        const cells = draft.cells.with(cellOf(draft, move), move.number);
        edit({ ...emptyPosition(draft), cells });
    };
    // The keyboard passes through other sizes on its way down the list, so each keeps its cells.
    const [drafts] = useState(new Map<string, Draft>());
    const resize = (empty: Position) => {
        const next = drafts.set(formatBoard(draft), draft).get(formatBoard(empty)) ?? empty;
        edit(draft.text ? withText(next, draft.text) : { ...next, text: undefined });
    };

    // A paste outside the field is a whole text, so it may choose its board.
    const [refusedPaste, setRefusedPaste] = useState<{ draft: Draft; words: string }>();
    useListener("paste", ({ target, clipboardData }) => {
        const pasted = clipboardData?.getData("text") ?? "";
        if (target instanceof HTMLTextAreaElement || !pasted.trim()) return;
        const read = readText(pasted, draft);
        if (read.game ?? read.other) edit(withText(read.other ?? draft, pasted));
        else setRefusedPaste({ draft, words: `Nothing was pasted. ${read.refusal ?? ""}` });
    });
    const fault = refusedPaste?.draft === draft ? refusedPaste.words : refusal;

    // Done may have to wait for an even handicap.
    const [finished, setFinished] = useState<Draft>();
    useLayoutEffect(() => {
        if (finished !== draft || !game || handicap === undefined) return;
        const isSame =
            game.moves.length === 0 &&
            formatPosition(draft) === formatPosition(current(old.matrix));
        const study = isSame ? { matrix: old.matrix, handicap } : lineOf(game, handicap);
        if (isSame && handicap === old.handicap) edit(undefined);
        else update({ draft: undefined, study });
        showGame();
    }, [finished, handicap]);

    const mover = toMove(draft);
    const reading = `${formatBoard(draft)}, with ${mover ? `${NAMES[mover]} to move` : "every cell full"}.`;
    const line = { matrix: begin(draft), handicap: handicap ?? 0 };
    const grid = {
        line,
        chosen: state.number,
        cell: state.cell,
        amend,
        onMove: write,
        isDraft: true,
    };
    return (
        <main class="split set-up">
            <Board
                {...grid}
                headline={
                    <>
                        <Headline
                            title="Set up a position"
                            detail={fault ?? `${reading} Choose a cell, and a number or Erase.`}
                            failure={even.failure}
                        />
                        <BoardChoice board={draft} onChange={resize} />
                    </>
                }
            >
                <div class="toolbar">
                    <Button aria-pressed={state.number === 0} action={() => chooseNumber(grid, 0)}>
                        Erase
                    </Button>
                    <Button action={() => edit(emptyPosition(draft))}>Clear</Button>
                    <Button action={() => edit(undefined)}>Cancel</Button>
                    <Button class="go" action={game && (() => setFinished(draft))}>
                        Done
                    </Button>
                </div>
            </Board>
            <div class="card">
                <Field
                    label="The same as text"
                    text={text}
                    lines={{ rows: 4, placeholder: "A position, or a copied game" }}
                    reading={`${reading} ${handicapWords(line.handicap)}`}
                    refusal={fault}
                    onInput={(typed) => edit(withText(draft, typed))}
                />
                {other && (
                    <Button action={() => resize(other)}>
                        Change the board to {formatBoard(other)}
                    </Button>
                )}
            </div>
        </main>
    );
}

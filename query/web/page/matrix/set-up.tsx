// A position for Explore, edited on the board or typed. A game's record brings its moves along.

import { useLayoutEffect, useState } from "preact/hooks";
import { type Game, formatGame, parseGame, positionsOf } from "../../reader/game.js";
import { item } from "../../reader/lists.js";
import { formatBoard, formatPosition, readPosition } from "../../reader/notation.js";
import { type Move, type Position, cellOf, checkPosition } from "../../reader/position.js";
import { emptyPosition, toMove } from "../../reader/position.js";
import { splitWords } from "../../reader/words.js";
import { Button, Field, Headline } from "../controls.js";
import { attempt } from "../fields.js";
import { showGame, useListener } from "../focus.js";
import { NO_GESTURE, type StateProps, studyOf } from "../state.js";
import { begin, current } from "../timeline.js";
import { BoardChoice } from "./board-choice.js";
import { Board, chooseNumber } from "./board.js";
import { useMargin } from "./handicap.js";
import { lineOf } from "./review.js";
import { NAMES } from "./words.js";

/** As parsePosition, but a number may be used twice. `board` only settles the shape of a flat list. */
function parseDraft(text: string, board: Position): Position {
    const flat = attempt(() => (splitWords(text).broken ? undefined : readPosition(text, board)));
    const draft = flat.value ?? readPosition(text);
    const cells = draft.cells.map((number, i) => (draft.cells.indexOf(number) === i ? number : 0));
    checkPosition({ ...draft, cells });
    return draft;
}

/** The position that a text ends in, and its game if it is a record. Moves alone are on `board`. */
function read(text: string, board: Position): { position: Position; game?: Game } {
    if (!text.includes("=")) return { position: parseDraft(text, board) };
    const game = attempt(() => parseGame(text, board)).value ?? parseGame(text);
    return { position: item(positionsOf(game), game.moves.length), game };
}

/** The field's text, which lasts while the board shows `draft`. */
interface Typed {
    readonly text: string;
    readonly draft: Position;
    readonly isFinal?: boolean;
    readonly pasteRefusal?: string;
}

export function SetUp(props: StateProps & { draft: Position }) {
    const { state, draft, update, amend } = props;
    // The board goes on showing the last text that could be read.
    const [typed, setTyped] = useState<Typed>();
    const { text, isFinal, pasteRefusal }: Typed =
        typed?.draft === draft ? typed : { text: formatPosition(draft), draft };
    const type = (next: string, isFinal = false) => {
        const position = attempt(() => read(next, draft)).value?.position ?? draft;
        setTyped({ text: next, draft: position, isFinal });
        amend({ draft: position });
    };
    // A field of one line would run a pasted grid's rows together. A record opens at once.
    useListener("paste", (event) => {
        const pasted = event.clipboardData?.getData("text") ?? "";
        const { value, refusal } = attempt(() => read(pasted, draft));
        if (event.target instanceof HTMLInputElement && !value?.game && !/[\r\n]/.test(pasted))
            return;
        event.preventDefault();
        if (!value) setTyped({ text, draft, pasteRefusal: `Nothing was pasted. ${refusal ?? ""}` });
        else if (value.game) type(formatGame(value.game), true);
        else type(formatPosition(value.position));
    });
    const { value: game, refusal = pasteRefusal } = attempt(() => {
        const { position, game } = read(text, draft);
        checkPosition(position);
        return game;
    });
    const even = useMargin(game?.start ?? draft, game?.handicap === "even");
    const handicap = game?.handicap === "even" ? even.value : (game?.handicap ?? 0);
    const cancel = () => amend({ ...NO_GESTURE, draft: undefined });
    const finish = () => {
        if (!refusal) setTyped({ text, draft, isFinal: true });
    };
    useLayoutEffect(() => {
        if (!isFinal || handicap === undefined) return;
        const old = studyOf(state);
        const study = game ? lineOf(game, handicap) : { matrix: begin(draft), handicap };
        if (!game && formatPosition(draft) === formatPosition(current(old.matrix))) cancel();
        else update({ draft: undefined, study });
        showGame();
    }, [isFinal, handicap]);
    const write = (move: Move) => {
        const cells = draft.cells.with(cellOf(draft, move), move.number);
        amend({ ...NO_GESTURE, draft: { ...draft, cells } });
    };
    // The keyboard passes through other sizes on its way down the list, so each keeps its draft.
    const [drafts] = useState(new Map<string, Position>());
    const resize = (empty: Position) =>
        amend({
            ...NO_GESTURE,
            draft: drafts.set(formatBoard(draft), draft).get(formatBoard(empty)) ?? empty,
        });
    const clear = () => amend({ ...NO_GESTURE, draft: emptyPosition(draft) });
    const mover = toMove(draft);
    const reading = `${formatBoard(draft)}, with ${mover ? `${NAMES[mover]} to move` : "every cell full"}.`;
    const detail = refusal ?? `${reading} Choose a cell, and a number or Erase.`;
    const line = { matrix: begin(draft), handicap: 0 };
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
                            detail={detail}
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
                    <Button action={clear}>Clear</Button>
                    <Button action={cancel}>Cancel</Button>
                    <Button class="go" action={!refusal && finish}>
                        Done
                    </Button>
                </div>
            </Board>
            <div class="card">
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

// A position for Explore, edited on the board or typed. A game's record brings its moves along.

import { useLayoutEffect, useState } from "preact/hooks";
import { type Game, formatGame, parseGame, positionsOf } from "../../reader/game.js";
import { item } from "../../reader/lists.js";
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
import { useMargin } from "./handicap.js";
import { lineOf } from "./review.js";
import { NAMES } from "./words.js";

/** As parsePosition, but a number may be used twice. */
function parseDraft(text: string): Position {
    const draft = readPosition(text);
    const cells = draft.cells.map((number, i) => (draft.cells.indexOf(number) === i ? number : 0));
    checkPosition({ ...draft, cells });
    return draft;
}

/** The position that a text ends in, and its game if it is a record. Moves alone are on `board`. */
function read(text: string, board: Position): { position: Position; game?: Game } {
    if (!text.includes("=")) return { position: parseDraft(text) };
    const game = attempt(() => parseGame(text, board)).value ?? parseGame(text);
    return { position: item(positionsOf(game), game.moves.length), game };
}

export function SetUp(props: StateProps & { draft: Position }) {
    const { state, draft, update, amend } = props;
    // The board goes on showing the last text that could be read.
    const [typed, setTyped] = useState<{ text: string; draft: Position; isFinal?: boolean }>();
    const { text, isFinal } =
        typed?.draft === draft ? typed : { text: formatPosition(draft), isFinal: false };
    const type = (next: string, isFinal = false) => {
        const position = attempt(() => read(next, draft)).value?.position ?? draft;
        setTyped({ text: next, draft: position, isFinal });
        amend({ draft: position });
    };
    /** A field of one line would run a pasted grid's rows together. A record opens at once. */
    const paste = (event: ClipboardEvent) => {
        const pasted = event.clipboardData?.getData("text") ?? "";
        const { position, game } = attempt(() => read(pasted, draft)).value ?? {};
        if (!game && !/[\r\n]/.test(pasted)) return;
        event.preventDefault();
        if (game) type(formatGame(game), true);
        else type(position ? formatPosition(position) : pasted.trim().replace(/[\r\n]+/g, "/"));
    };
    const { value: game, refusal } = attempt(() => {
        const { position, game } = read(text, draft);
        checkPosition(position);
        return game;
    });
    const even = useMargin(game?.start ?? draft, game?.handicap === "even");
    const handicap = game?.handicap === "even" ? even.value : (game?.handicap ?? 0);
    const cancel = () => update({ draft: undefined });
    const finish = () => {
        if (!refusal) setTyped({ text, draft, isFinal: true });
    };
    useLayoutEffect(() => {
        if (!isFinal || handicap === undefined) return;
        const old = studyOf(state);
        const study = game ? lineOf(game, handicap) : { matrix: begin(draft), handicap };
        const explore = old.matrix.positions[1] && { study: old, draft: undefined };
        if (!game && formatPosition(draft) === formatPosition(current(old.matrix))) cancel();
        else
            amend({
                ...NO_GESTURE,
                draft: undefined,
                study,
                abandoned: { ...state.abandoned, explore },
            });
        showGame();
    }, [isFinal, handicap]);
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
                headline={
                    <Headline
                        {...props}
                        title="Set up a position"
                        detail={detail}
                        failure={even.failure}
                    />
                }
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

// The stone game, with its solution in view throughout. The settings come first, since what follows
// them changes size when they take effect, and would move them from under a finger.

import { item, range } from "../../reader/lists.js";
import { type Piles, type StoneMove, playStones, solveStones } from "../../reader/stones.js";
import { unhurried, useAnswer, useChange } from "../answer.js";
import { Choice, Field, Notice, Toolbar } from "../controls.js";
import { parsePiles } from "../fields.js";
import { STONE_TURNS, type State, type StateProps, type Turns } from "../state.js";
import { tables } from "../tables.js";
import { advance, begin, current, past } from "../timeline.js";
import { firstSource, isComputerChoosing, isComputerTurn, isComputerWaiting } from "../turns.js";
import { Hints } from "./hints.js";
import { stoneMovesOf } from "./moves.js";
import { PileRow } from "./piles.js";

const PLAYERS = {
    you: ["You", "The computer"],
    computer: ["The computer", "You"],
    friends: ["Player 1", "Player 2"],
};

export function Stones({ state, update, amend }: StateProps) {
    const { stones, stoneTurns } = state;
    const [start, piles] = [item(stones.positions, 0), current(stones)];
    const playing = (move: StoneMove): Partial<State> => ({
        stones: advance(stones, playStones(piles, move)),
        movedAs: stoneTurns,
        picked: [],
        paused: false,
    });
    const canMove = firstSource(piles) >= 0 && !isComputerTurn(state);
    const onMove = canMove ? (move: StoneMove) => update(playing(move)) : undefined;
    const restart = (sizes: Piles) => {
        if (sizes.join() !== start.join())
            update({ stones: begin(sizes), picked: [], paused: true });
    };

    const { value: answer, failure } = useAnswer(piles.join(), () => solveStones(tables, piles));
    useChange(
        answer && isComputerChoosing(state) ? stones.positions.join("/") : null,
        () => unhurried(Promise.resolve(playing(answer?.winningMoves[0] ?? stallingMove(piles)))),
        amend,
    );

    return (
        <main class="stones">
            <section class="card" aria-label="Settings">
                <Field
                    label="Sizes of the piles"
                    value={start.join(" ")}
                    onCommit={(text) => restart(parsePiles(text, true))}
                    shortcut="Random"
                    onShortcut={() => restart(randomPiles())}
                />
                <Choice
                    label="Turns"
                    options={STONE_TURNS}
                    value={stoneTurns}
                    onChange={(stoneTurns) => update({ stoneTurns, picked: [], paused: true })}
                />
            </section>
            <section aria-label="Game" tabIndex={-1}>
                <Toolbar
                    state={state}
                    timeline={stones}
                    fresh={begin(start)}
                    onChange={(stones, paused) => update({ stones, paused, picked: [] })}
                />
                <p role="status">
                    <strong>{headline(state)}</strong> {lastMove(state)}
                </p>
                <PileRow
                    piles={piles}
                    values={answer?.values}
                    picked={state.picked}
                    onPick={(picked) => amend({ picked })}
                    onMove={onMove}
                />
                <Notice failure={failure} />
                {answer && <Hints piles={piles} answer={answer} onMove={onMove} />}
            </section>
        </main>
    );
}

function playerAt(turns: Turns, step: number): string {
    return item(PLAYERS[turns], step % 2);
}

/** With no way to win, move the stones on as little as possible, to leave room for a mistake. */
function stallingMove(piles: Piles): StoneMove {
    const from = firstSource(piles);
    return { from, to: [from + 1, from + 1] };
}

function randomPiles(): Piles {
    const below = (limit: number) => Math.floor(Math.random() * limit);
    return [1 + below(2), ...range(3 + below(4)).map(() => below(4))];
}

function headline(state: State): string {
    const { stones, stoneTurns, movedAs } = state;
    if (firstSource(current(stones)) < 0) {
        const winner = playerAt(movedAs, stones.at + 1);
        if (movedAs === "friends") return `${winner} wins`;
        return winner === "You" ? "You win" : "You lose";
    }
    if (isComputerWaiting(state)) return "The computer waits";
    const mover = playerAt(stoneTurns, stones.at);
    return mover === "You" ? "Your move" : `${mover} to move`;
}

function lastMove({ stones, movedAs }: State): string {
    const [move] = stoneMovesOf(past(stones).slice(-2));
    if (!move) return "";
    const [j, k] = move.to;
    const added = j === k ? `two to pile ${j}` : `to piles ${j} and ${k}`;
    return `${playerAt(movedAs, stones.at - 1)} took from pile ${move.from} and added ${added}.`;
}

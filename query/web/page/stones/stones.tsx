// The stone game, with its solution in view throughout.

import { item, range } from "../../reader/lists.js";
import {
    type Piles,
    type StoneMove,
    canTakeFrom,
    playStones,
    solveStones,
} from "../../reader/stones.js";
import { useAnswer, useComputer } from "../answer.js";
import { Button, Choice, Field, Notice, Toolbar } from "../controls.js";
import { parsePiles } from "../fields.js";
import { STONE_TURNS, type State, type StateProps } from "../state.js";
import { tables } from "../tables.js";
import { advance, begin, current } from "../timeline.js";
import { Hints } from "./hints.js";
import { PileRow } from "./piles.js";

const PLAYERS = {
    you: ["You", "The computer"],
    computer: ["The computer", "You"],
    friends: ["Player 1", "Player 2"],
};

export function Stones({ state, update }: StateProps) {
    const { stones, stoneTurns } = state;
    const [start, piles] = [item(stones.positions, 0), current(stones)];
    const isComputerTurn = (step: number) =>
        playerAt(state, step) === "The computer" && firstSource(item(stones.positions, step)) >= 0;
    const make = (move: StoneMove) => update({ stones: advance(stones, playStones(piles, move)) });
    const onMove = firstSource(piles) >= 0 && !isComputerTurn(stones.at) ? make : undefined;

    const { value: answer, failure } = useAnswer(piles.join(), () => solveStones(tables, piles));
    useComputer(
        answer && isComputerTurn(stones.at) ? piles.join() : null,
        () => Promise.resolve(answer?.winningMoves[0] ?? stallingMove(piles)),
        make,
    );

    return (
        <main class="stones">
            <section aria-label="Game">
                <p role="status">
                    <strong>{headline(state)}</strong> {lastMove(state)}
                </p>
                <PileRow piles={piles} values={answer?.values} onMove={onMove} />
                <Toolbar
                    timeline={stones}
                    isComputerTurn={isComputerTurn}
                    fresh={begin(start)}
                    onChange={(stones) => update({ stones })}
                />
            </section>
            <div class="split">
                <div>
                    <Notice failure={failure} />
                    {answer && <Hints piles={piles} answer={answer} onMove={onMove} />}
                </div>
                <section class="card" aria-label="Settings">
                    <Field
                        label="Sizes of the piles"
                        value={start.join(" ")}
                        onCommit={(text) => update({ stones: begin(parsePiles(text)) })}
                    >
                        <Button action={() => update({ stones: begin(randomPiles()) })}>
                            Random
                        </Button>
                    </Field>
                    <Choice
                        label="Turns"
                        options={STONE_TURNS}
                        value={stoneTurns}
                        onChange={(stoneTurns) => update({ stoneTurns })}
                    />
                </section>
            </div>
        </main>
    );
}

function playerAt({ stoneTurns }: State, step: number): string {
    return item(PLAYERS[stoneTurns], step % 2);
}

/** −1 once the game is over. */
function firstSource(piles: Piles): number {
    return piles.findIndex((_, pile) => canTakeFrom(piles, pile));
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
    const { stones } = state;
    const [mover, other] = [playerAt(state, stones.at), playerAt(state, stones.at + 1)];
    if (firstSource(current(stones)) < 0) return other === "You" ? "You win" : `${other} wins`;
    return mover === "You" ? "Your move" : `${mover} to move`;
}

function lastMove(state: State): string {
    const { positions, at } = state.stones;
    const before = positions[at - 1];
    if (!before) return "";
    const changes = item(positions, at).map((size, pile) => size - item(before, pile));
    const targets = range(changes.length).filter((pile) => item(changes, pile) > 0);
    const added =
        targets.length === 1
            ? `two to pile ${targets.join()}`
            : `to piles ${targets.join(" and ")}`;
    return `${playerAt(state, at - 1)} took from pile ${changes.indexOf(-1)} and added ${added}.`;
}

// The stone game, with its solution in view throughout.

import { item } from "../../reader/lists.js";
import { type Piles, type StoneMove, playStones, solveStones } from "../../reader/stones.js";
import { unhurried, useAnswer, useChange } from "../answer.js";
import { Button, Headline, Opener, Toolbar } from "../controls.js";
import { type State, type StateProps, type Turns } from "../state.js";
import { tables } from "../tables.js";
import { advance, advanceToOwnTurn, current, past, restart } from "../timeline.js";
import { firstSource, isComputerChoosing, isComputerTurn, isComputerWaiting } from "../turns.js";
import { Hints } from "./hints.js";
import { stoneMovesOf } from "./moves.js";
import { NewStones } from "./new-stones.js";
import { PileRow } from "./piles.js";

const PLAYERS = {
    you: ["You", "The computer"],
    computer: ["The computer", "You"],
    friends: ["Player 1", "Player 2"],
};

export function Stones(props: StateProps) {
    const { state, update, amend } = props;
    const { stones } = state;
    const piles = current(stones);
    const play = (move: StoneMove) =>
        update({
            stones: advanceToOwnTurn(stones, playStones(piles, move), (step) =>
                isComputerTurn(state, step),
            ),
        });
    const onMove = firstSource(piles) >= 0 && !isComputerTurn(state) ? play : undefined;

    const { value: answer, failure } = useAnswer(piles.join(), () => solveStones(tables, piles));
    useChange(
        answer && isComputerChoosing(state) ? stones.positions.join("/") : null,
        () => {
            const reply = playStones(piles, answer?.winningMoves[0] ?? stallingMove(piles));
            return unhurried(Promise.resolve({ stones: advance(stones, reply) }));
        },
        amend,
    );
    const letComputerMove = () => update({ stones: { ...stones, positions: past(stones) } });

    return (
        <main class="stones">
            <section aria-label="Game" tabIndex={-1}>
                <Headline
                    title={title(state)}
                    detail={detail(state)}
                    failure={failure}
                    offer={
                        isComputerWaiting(state) && {
                            label: "Let the computer move",
                            action: letComputerMove,
                        }
                    }
                />
                <PileRow
                    piles={piles}
                    values={answer?.values}
                    picked={state.picked}
                    onPick={(picked) => amend({ picked })}
                    onMove={onMove}
                />
                <Toolbar state={state} timeline={stones} onChange={(stones) => update({ stones })}>
                    <Button action={() => update({ stones: restart(stones) })}>Rematch</Button>
                    <Opener {...props} dialog={NewStones}>
                        New game
                    </Opener>
                </Toolbar>
                {!failure && <Hints piles={piles} answer={answer} onMove={onMove} />}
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

function title(state: State): string {
    const { stones, stoneTurns } = state;
    if (firstSource(current(stones)) < 0) {
        const winner = playerAt(stoneTurns, stones.at + 1);
        if (stoneTurns === "friends") return `${winner} wins`;
        return winner === "You" ? "You win" : "You lose";
    }
    if (isComputerWaiting(state)) return "The computer waits";
    const mover = playerAt(stoneTurns, stones.at);
    return mover === "You" ? "Your move" : `${mover} to move`;
}

function detail(state: State): string {
    const { stones, stoneTurns } = state;
    const [move] = stoneMovesOf(past(stones).slice(-2));
    if (!move && firstSource(current(stones)) < 0)
        return "There is no first move, since a stone must come from a pile before the last.";
    if (!move || isComputerWaiting(state)) return "";
    const [j, k] = move.to;
    const added = j === k ? `two to pile ${j}` : `to piles ${j} and ${k}`;
    return `${playerAt(stoneTurns, stones.at - 1)} took from pile ${move.from} and added ${added}.`;
}

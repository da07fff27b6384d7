// The stone game, with its solution in view throughout.

import { item } from "../../reader/lists.js";
import { type Piles, type StoneMove, playStones, solveStones } from "../../reader/stones.js";
import { useAnswer, useReply } from "../answer.js";
import { Button, Headline, Toolbar } from "../controls.js";
import { EarlierGames, keptWords } from "../earlier-list.js";
import { type StateProps, type StoneGame, stoneGame } from "../state.js";
import { tables } from "../tables.js";
import { type Timeline, advance, current, past } from "../timeline.js";
import { firstSource, isComputerTurn, isOver } from "../turns.js";
import { Hints } from "./hints.js";
import { stoneMovesOf } from "./moves.js";
import { PileRow } from "./piles.js";

const PLAYERS = {
    you: ["You", "The computer"],
    computer: ["The computer", "You"],
    friends: ["Player 1", "Player 2"],
};

export function Stones(props: StateProps) {
    const { state, update, amend } = props;
    const { start, piles: stones, turns } = state.stones;
    const piles = current(stones);
    const show = (moves: Timeline<Piles>) => ({ stones: { start, piles: moves, turns } });
    const play = (move: StoneMove) => update(show(advance(stones, playStones(piles, move))));
    const isWaiting = isComputerTurn(state, stones.at);
    const onMove = !isOver(piles) && !isWaiting ? play : undefined;

    const { value: answer, failure } = useAnswer(piles.join(), (signal) =>
        solveStones(tables, piles, signal),
    );
    useReply(
        answer && isWaiting ? piles.join() : null,
        stones,
        () => playStones(piles, answer?.winningMoves[0] ?? stallingMove(piles)),
        (moves) => amend(show(moves)),
    );
    return (
        <main class="stones">
            <section id="game" aria-label="Game" tabIndex={-1}>
                <Headline
                    title={title(state.stones)}
                    detail={detail(state.stones)}
                    news={keptWords(state)}
                    failure={failure}
                />
                <PileRow
                    piles={piles}
                    values={answer?.values}
                    picked={state.picked}
                    onPick={(picked) => amend({ picked })}
                    onMove={onMove}
                />
                <Toolbar state={state} timeline={stones} onChange={(moves) => update(show(moves))}>
                    <Button action={() => update({ stones: stoneGame(start, turns) })}>
                        Rematch
                    </Button>
                    <Button action={() => amend({ open: "dialog" })}>New game</Button>
                </Toolbar>
                {!failure && !isOver(piles) && (
                    <Hints piles={piles} answer={answer} onMove={onMove} />
                )}
            </section>
            <EarlierGames {...props} />
        </main>
    );
}

/** With no way to win, move the stones on as little as possible, to leave room for a mistake. */
function stallingMove(piles: Piles): StoneMove {
    const from = firstSource(piles);
    return { from, to: [from + 1, from + 1] };
}

function title({ piles, turns }: StoneGame): string {
    const hasEnded = isOver(current(piles));
    const player = item(PLAYERS[turns], (piles.at + Number(hasEnded)) % 2);
    if (hasEnded && turns === "friends") return `${player} wins`;
    if (hasEnded) return player === "You" ? "You win" : "You lose";
    return player === "You" ? "Your move" : `${player} to move`;
}

function detail({ piles, turns }: StoneGame): string {
    const [move] = stoneMovesOf(past(piles).slice(-2));
    if (!move && isOver(current(piles)))
        return "There is no first move, since a stone must come from a pile before the last.";
    if (!move) return "";
    const [j, k] = move.to;
    const added = j === k ? `two to pile ${j}` : `to piles ${j} and ${k}`;
    return `${item(PLAYERS[turns], (piles.at - 1) % 2)} took from pile ${move.from} and added ${added}.`;
}

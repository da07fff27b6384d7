// Why a position is won or lost: the xor written out, and every move that brings it to 0.

import { item } from "../../reader/lists.js";
import { type Piles, type StoneAnswer, type StoneMove } from "../../reader/stones.js";
import { Button } from "../controls.js";
import { WAITING } from "../matrix/words.js";

interface HintsProps {
    readonly piles: Piles;
    readonly answer: StoneAnswer | undefined;
    readonly onMove: ((move: StoneMove) => void) | undefined;
}

/** The moves come first, and there is always one button, so that it stays under the finger and keeps the focus. */
export function Hints({ piles, answer, onMove }: HintsProps) {
    const moves = answer?.winningMoves.length ? answer.winningMoves : [undefined];
    return (
        <section class="card" aria-label="Winning moves">
            <h2>Winning moves</h2>
            <div class="chips">
                {moves.map((move, i) => (
                    <Button
                        key={i}
                        value={piles.join()}
                        action={move && onMove && (() => onMove(move))}
                    >
                        {move ? `${move.from} → ${move.to.join(", ")}` : answer ? "None" : "…"}
                    </Button>
                ))}
            </div>
            <p>{answer ? explain(piles, answer) : WAITING}</p>
        </section>
    );
}

function explain(piles: Piles, { values, grundy }: StoneAnswer): string {
    const odd = values.filter((_, pile) => item(piles, pile) % 2);
    const sum =
        odd.length > 0
            ? `the piles of odd size give ${odd.join(" xor ")}`
            : "no pile has an odd size";
    return `Grundy value ${grundy}: ${sum}. The player to move ${grundy ? "wins" : "loses"} with perfect play.`;
}

// Why a position is won or lost: the xor written out, and every move that brings it to 0.

import { item } from "../../reader/lists.js";
import { type Piles, type StoneAnswer, type StoneMove } from "../../reader/stones.js";
import { Button } from "../controls.js";

export function Hints({
    piles,
    answer: { values, grundy, winningMoves },
    onMove,
}: {
    piles: Piles;
    answer: StoneAnswer;
    onMove: ((move: StoneMove) => void) | undefined;
}) {
    const odd = values.filter((_, pile) => item(piles, pile) % 2);
    return (
        <section class="card" aria-label="Winning moves">
            <h2>Grundy value {grundy}</h2>
            <p>
                {odd.length > 0
                    ? `The piles of odd size give ${odd.join(" xor ")}${odd.length > 1 ? ` = ${grundy}` : ""}.`
                    : "No pile has an odd size."}{" "}
                {grundy
                    ? "The player to move wins with:"
                    : "The player to move has no winning move."}
            </p>
            <div class="chips">
                {winningMoves.map((move, i) => (
                    <Button key={i} once action={onMove && (() => onMove(move))}>
                        {move.from} → {move.to.join(", ")}
                    </Button>
                ))}
            </div>
        </section>
    );
}

// The card that wins 3x3, as text with a small board for each case.

import { useLayoutEffect, useRef } from "preact/hooks";
import { parsePosition } from "../../reader/notation.js";
import { play } from "../../reader/position.js";
import { Button } from "../controls.js";
import { showGame } from "../focus.js";
import { FRESH, type StateProps } from "../state.js";
import { CASES, SHAPES, pairOf, planFor } from "./coach.js";

const EXAMPLES = [
    { row: 1, col: 2, number: 6 },
    { row: 2, col: 2, number: 6 },
    { row: 2, col: 1, number: 1 },
].map((theirs) =>
    planFor(play(parsePosition("400/000/000"), theirs), { row: 1, col: 1, number: 4 }, theirs),
);

export function Card({ state, update }: StateProps) {
    // A coached game opens it, and only the visitor closes it.
    const card = useRef<HTMLDetailsElement>(null);
    useLayoutEffect(() => {
        if (card.current && state.game.isCoached) card.current.open = true;
    }, [state.game.isCoached]);
    const coach = () => {
        update({ game: { ...FRESH.game, isCoached: true } });
        showGame();
    };
    return (
        <details class="card" ref={card}>
            <summary>How to win 3x3 by hand</summary>
            <p>
                The card is for Rows, who moves first, with no handicap. Write 4 in any cell. Then
                follow the one case that fits their first move. It gives your second move, and after
                that move it makes three pairs of the empty cells, and three of the numbers left. On
                each later turn, write the partner of their number in the partner of their cell.
            </p>
            {EXAMPLES.map(({ name, after, cells, numbers }) => (
                <div class="case" key={name}>
                    <p role="img" aria-label={`An example of case ${name}`}>
                        {after.cells.map((number, cell) => (
                            <b key={cell}>{number || SHAPES[pairOf(cells, cell)]}</b>
                        ))}
                    </p>
                    <p>
                        <b>
                            {name}: {CASES[name].when}
                        </b>{" "}
                        {CASES[name].then} {CASES[name].cells} {CASES[name].numbers} In the picture,
                        those are {numbers.map((pair) => pair.join("–")).join(", ")}.
                    </p>
                </div>
            ))}
            <Button action={coach}>Play a coached game</Button>
        </details>
    );
}

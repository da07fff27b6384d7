// Every margin in view, with the visitor moving for both sides. The heat map needs only the next
// ply, so it does not wait for the best line, which reads them all.

import { item } from "../../reader/lists.js";
import { bestLine, ratedMoves } from "../../reader/matrix.js";
import { formatMove, formatPosition } from "../../reader/notation.js";
import { play, toMove } from "../../reader/position.js";
import { useAnswer } from "../answer.js";
import { Button, Notice } from "../controls.js";
import { type StateProps } from "../state.js";
import { tables } from "../tables.js";
import { advance, current } from "../timeline.js";
import { Board } from "./board.js";
import { Handicap } from "./handicap.js";
import { movesOf } from "./review.js";
import { Story } from "./story.js";
import { NAMES, outcome, result, signed } from "./words.js";

export function Explore(props: StateProps) {
    const { matrix, handicap } = props.state;
    const position = current(matrix);
    const mover = toMove(position);
    const { value: moves, failure } = useAnswer(formatPosition(position), () =>
        ratedMoves(tables, position),
    );
    const hints = moves?.map((move) => ({
        ...move,
        margin: move.margin - handicap,
        isPerfect: move.margin === item(moves, 0).margin,
    }));
    const best = hints?.[0];

    return (
        <main class="split">
            <Board {...props} hints={hints}>
                <strong>{mover ? `${NAMES[mover]} to move` : result(position, handicap)}</strong>{" "}
                {best && `${outcome(best.margin)} with perfect play.`}
                {!moves && !failure && "Reading the tables…"}
            </Board>
            <div class="panels">
                <Notice failure={failure} />
                {mover && !failure && <BestLine {...props} />}
                {!failure && <Story {...props} />}
                <section class="card" aria-label="Settings">
                    <p class="aside">
                        A cell shows the margin after playing the chosen number there:{" "}
                        <b class="first">plus for Rows</b>, <b class="second">minus for Columns</b>.
                        Under each number is the best that it can do.
                    </p>
                    <Handicap {...props} />
                </section>
            </div>
        </main>
    );
}

function BestLine({ state: { matrix, handicap }, update }: StateProps) {
    const position = current(matrix);
    const { value: line, failure } = useAnswer(formatPosition(position), () =>
        bestLine(tables, position),
    );
    if (failure) return <Notice failure={failure} />;

    const ahead = [position];
    for (const move of line?.moves ?? []) ahead.push(play(item(ahead, ahead.length - 1), move));
    return (
        <section class="card" aria-label="Best line">
            <h2>Best line</h2>
            <div class="chips">
                {movesOf(ahead).map((move, i) => (
                    <Button
                        key={i}
                        title="Play the line up to this move"
                        action={() => update({ matrix: advance(matrix, ...ahead.slice(1, i + 2)) })}
                    >
                        <code class={move.player}>{formatMove(move)}</code>{" "}
                        <small>{NAMES[move.player]}</small>
                    </Button>
                ))}
            </div>
            <p>
                {line
                    ? `Final scores: Rows ${line.scores.first}, Columns ${line.scores.second}${handicap ? ` ${signed(handicap)}` : ""}.`
                    : "Reading the tables…"}
            </p>
        </section>
    );
}

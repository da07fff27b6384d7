// Every margin in view, with the visitor moving for both sides. Each part shows as it is found.

import { type Line, bestLine, bestMove } from "../../reader/matrix.js";
import { formatMove, formatPosition } from "../../reader/notation.js";
import { plyOf, toMove, unusedNumbers } from "../../reader/position.js";
import { useAnswer } from "../answer.js";
import { Button, Notice } from "../controls.js";
import { showGame } from "../focus.js";
import { type StateProps } from "../state.js";
import { tables } from "../tables.js";
import { current } from "../timeline.js";
import { Board, chosenNumber, playing } from "./board.js";
import { useRatings } from "./ratings.js";
import { BoardChoice, Handicap } from "./setup.js";
import { Story, useStory } from "./story.js";
import { NAMES, outcome, result, totals, withHandicap } from "./words.js";

const WAITING = "Working it out…";

export function Explore(props: StateProps) {
    const { matrix, handicap } = props.state;
    const position = current(matrix);
    const mover = toMove(position);
    const question = mover && formatPosition(position);

    const margin = useAnswer(question, (signal) => tables.margin(position, signal));
    // These two come after the margin, so that they find it known and do not search for it too.
    const later = margin.value === undefined ? null : question;
    const best = useAnswer(later, (signal) => bestMove(tables, position, signal));
    const line = useAnswer(best.value ? later : null, (signal) =>
        bestLine(tables, position, signal),
    );
    const chosen = chosenNumber(props.state, best.value?.number);
    const ratings = useRatings(position, chosen);
    const story = useStory(props.state, true);

    const failure = [margin, ratings, best, line, story].find((part) => part.failure)?.failure;
    const hints = ratings.value?.map((move) => ({
        ...move,
        margin: move.margin - handicap,
        isPerfect: move.margin === margin.value,
    }));
    const isWorking = !failure && (hints?.length ?? 0) < unusedNumbers(position).length ** 2;

    return (
        <main class="split" aria-busy={isWorking}>
            <Board {...props} chosen={chosen} hints={hints} losing={story.losing}>
                <strong>{mover ? `${NAMES[mover]} to move` : result(position, handicap)}</strong>{" "}
                {!mover
                    ? totals(position, handicap)
                    : margin.value === undefined || ratings.failure
                      ? !failure && WAITING
                      : `${outcome(margin.value - handicap)} with perfect play.`}
            </Board>
            <div class="panels">
                <Notice failure={failure} />
                {mover && !failure && <BestLine {...props} line={line.value} />}
                {!failure && <Story {...props} steps={story.steps} />}
                <section class="card" aria-label="Settings">
                    <p class="aside">
                        A cell shows the margin after playing the chosen number there:{" "}
                        <b class="first">plus for Rows</b>, <b class="second">minus for Columns</b>.
                        Under each number is the best that it can do.
                    </p>
                    <BoardChoice {...props} />
                    <Handicap {...props} />
                </section>
            </div>
        </main>
    );
}

function BestLine({ state, update, line }: StateProps & { line: Line | undefined }) {
    const ply = plyOf(current(state.matrix));
    return (
        <section class="card" aria-label="Best line">
            <h2>Best line</h2>
            <div class="chips">
                {line?.moves.map((move, i) => {
                    const player = (ply + i) % 2 ? "second" : "first";
                    const follow = () => {
                        update({
                            ...playing(state, ...line.moves.slice(0, i + 1)),
                            number: undefined,
                        });
                        showGame();
                    };
                    return (
                        <Button key={i} title="Play the line up to this move" once action={follow}>
                            <code class={player}>{formatMove(move)}</code>{" "}
                            <small>{NAMES[player]}</small>
                        </Button>
                    );
                })}
            </div>
            <p>
                {line
                    ? `Final scores: Rows ${line.scores.first}, Columns ${withHandicap(line.scores.second, state.handicap)}.`
                    : WAITING}
            </p>
        </section>
    );
}

// How a game went: the chart, the move that decided it, and a way back to each mistake.

import { formatMove, formatPosition } from "../../reader/notation.js";
import { useAnswer } from "../answer.js";
import { Button, Notice } from "../controls.js";
import { type StateProps } from "../state.js";
import { tables } from "../tables.js";
import { Chart } from "./chart.js";
import { stepsOf, verdict } from "./review.js";
import { NAMES } from "./words.js";

export function Story({ state: { matrix, handicap }, update }: StateProps) {
    const { positions } = matrix;
    const { value: margins, failure } = useAnswer(positions.map(formatPosition).join(), () =>
        Promise.all(positions.map((position) => tables.margin(position))),
    );
    if (positions.length < 2) return null;
    if (!margins) return <Notice failure={failure} />;

    const steps = stepsOf(
        positions,
        margins.map((margin) => margin - handicap),
    );
    return (
        <section class="card" aria-label="Move by move">
            <h2>Move by move</h2>
            <Chart steps={steps} />
            <p>{verdict(steps)}</p>
            <div class="chips">
                {steps.map(
                    (step, at) =>
                        step.cost > 0 && (
                            <Button
                                key={at}
                                title="Explore the position before this move"
                                action={() =>
                                    update({ view: "explore", matrix: { positions, at } })
                                }
                            >
                                <code class={step.player}>{formatMove(step)}</code>{" "}
                                <small>
                                    cost {NAMES[step.player]} {step.cost}
                                </small>
                            </Button>
                        ),
                )}
            </div>
        </section>
    );
}

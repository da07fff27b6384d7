// How a game went: the chart, the move that decided it, and a way back to each mistake.

import { formatMove, formatPosition } from "../../reader/notation.js";
import { useAnswer } from "../answer.js";
import { Button } from "../controls.js";
import { showGame } from "../focus.js";
import { type State, type StateProps } from "../state.js";
import { tables } from "../tables.js";
import { current } from "../timeline.js";
import { Chart } from "./chart.js";
import { type Step, stepsOf, turningPoint, verdict } from "./review.js";
import { NAMES } from "./words.js";

export function useStory({ matrix: { positions }, handicap }: State, isWanted: boolean) {
    const { value: margins, failure } = useAnswer(
        isWanted && positions.length > 1 ? positions.map(formatPosition).join() : null,
        (signal) => Promise.all(positions.map((position) => tables.margin(position, signal))),
    );
    const shown = margins?.map((margin) => margin - handicap);
    const steps = shown && stepsOf(positions, shown);
    return { steps, losing: steps && turningPoint(steps), failure };
}

export function Story({ state, update, steps }: StateProps & { steps: Step[] | undefined }) {
    if (!steps) return null;
    const { matrix } = state;
    const losing = turningPoint(steps);
    const jump = (at: number) => {
        update({ view: "explore", matrix: { ...matrix, at }, number: undefined });
        showGame();
    };
    return (
        <section class="card" aria-label="Move by move">
            <h2>Move by move</h2>
            <Chart steps={steps} at={matrix.at} span={current(matrix).cells.length} />
            <p>{verdict(steps)}</p>
            <div class="chips">
                {steps.map(
                    (step, at) =>
                        step.cost > 0 && (
                            <Button
                                key={at}
                                class={step === losing ? "losing" : ""}
                                title="Explore the position before this move"
                                once
                                action={() => jump(at)}
                            >
                                <code class={step.player}>{formatMove(step)}</code>{" "}
                                <small>
                                    cost {NAMES[step.player]} {step.cost}
                                    {step === losing && ", and decided it"}
                                </small>
                            </Button>
                        ),
                )}
            </div>
        </section>
    );
}

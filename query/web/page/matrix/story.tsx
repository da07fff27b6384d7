// How a game went: the chart, the move that decided it, and a way back to each mistake.

import { formatGame } from "../../reader/game.js";
import { toMove } from "../../reader/position.js";
import { review } from "../../reader/review.js";
import { type Failure, useAnswer } from "../answer.js";
import { Button, TryAgain } from "../controls.js";
import { showGame } from "../focus.js";
import { type Line, type StateProps } from "../state.js";
import { tables } from "../tables.js";
import { current, toEnd } from "../timeline.js";
import { Chart } from "./chart.js";
import { type Step, gameOf, losingMove, stepsOf, turningPoint, verdict } from "./review.js";
import { NAMES, WAITING, describeMove, grouped } from "./words.js";

const BY_THE_CARD =
    "You followed the card, which always wins. The chart falls where perfect play would have won by more.";

/** It is fetched only once `isDue`, so that it does not hold up what matters more. */
export function useStory(
    { matrix: { positions }, handicap }: Line,
    isWanted: boolean,
    isDue = true,
) {
    const hasStory = isWanted && positions.length > 1;
    const game = gameOf(positions, handicap);
    const { value: steps, failure } = useAnswer(
        hasStory && isDue ? formatGame(game) : null,
        async (signal) => stepsOf(await review(tables, game, signal)),
    );
    return { hasStory, steps, losing: steps && losingMove(steps), failure };
}

/** In a coached game, the first `byCard` steps followed the card. If all did, none is a mistake. */
export function Story(props: {
    line: Line;
    update: StateProps["update"];
    steps: Step[] | undefined;
    failure: Failure | undefined;
    byCard?: number;
    /** Plays again, with this much more handicap. */
    onRematch?: (more: number) => void;
}) {
    const { steps, byCard } = props;
    const { matrix, handicap } = props.line;
    const isByCard = byCard === matrix.positions.length - 1;
    const strayed = byCard === undefined ? undefined : steps?.[byCard];
    const mistakes = isByCard ? [] : [...(steps ?? []).entries()].filter(([, { loss }]) => loss);
    const [turn, losing] = steps ? [turningPoint(steps), losingMove(steps)] : [];
    const lead = steps?.[0]?.before ?? 0;
    const hasLeaderWon = lead * (steps?.at(-1)?.after ?? 0) > 0;
    const jump = (at: number) => {
        props.update({
            view: "explore",
            draft: undefined,
            study: { matrix: { ...matrix, at }, handicap },
        });
        showGame();
    };
    const rematch = () => {
        props.onRematch?.(lead);
        showGame();
    };
    return (
        <section class="card" id="story" aria-label="Move by move" tabIndex={-1}>
            <h2>Move by move</h2>
            {steps && <Chart steps={steps} at={matrix.at} span={current(matrix).cells.length} />}
            {steps && (
                <p>
                    {strayed && `You left the card with ${describeMove(strayed)}. `}
                    {isByCard ? BY_THE_CARD : verdict(steps, !toMove(current(toEnd(matrix))))}
                </p>
            )}
            {props.failure ? (
                <TryAgain failure={props.failure} />
            ) : (
                !steps && <p class="chart">{WAITING}</p>
            )}
            {props.onRematch && hasLeaderWon && <Button action={rematch}>Even rematch</Button>}
            {mistakes.length > 0 && (
                <p class="aside">Choose a mistake to explore the position before it.</p>
            )}
            <div class="chips">
                {mistakes.map(([at, step]) => (
                    <Button key={at} class={step === losing ? "fault" : ""} action={() => jump(at)}>
                        <b class={step.side}>{describeMove(step)}</b>{" "}
                        <small>
                            cost {NAMES[step.side]} {grouped(step.loss)}
                            {step === turn && ", and turned the game"}
                            {step.side === "first" && at < (byCard ?? 0) && ", by the card"}
                        </small>
                    </Button>
                ))}
            </div>
        </section>
    );
}

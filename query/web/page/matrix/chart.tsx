// The margin move by move. It is level under perfect play, so each slope is a mistake.

import { item } from "../../reader/lists.js";
import { type Step, turningPoint } from "./review.js";
import { NAMES, signed } from "./words.js";

const [WIDTH, HEIGHT] = [340, 196];
const [LEFT, RIGHT, TOP, BOTTOM] = [22, 318, 42, 132];
/** The foot of the plot, with the moves written under it. */
const FOOT = 174;
const MAX_MOVES = 9;

export function Chart({ steps }: { steps: readonly Step[] }) {
    const margins = [item(steps, 0).before, ...steps.map((step) => step.after)];
    const [low, high] = [Math.min(-1, ...margins), Math.max(1, ...margins)];
    const x = (step: number) => LEFT + ((RIGHT - LEFT) * step) / MAX_MOVES;
    const y = (margin: number) => TOP + ((BOTTOM - TOP) * (high - margin)) / (high - low);
    const turn = turningPoint(steps);

    return (
        <svg
            class="chart"
            viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
            role="img"
            aria-label={`The margin, move by move: ${margins.map(signed).join(", ")}`}
        >
            <rect class="first" width={WIDTH} height={y(0)} />
            <rect class="second" y={y(0)} width={WIDTH} height={FOOT - y(0)} />
            <line x2={WIDTH} y1={y(0)} y2={y(0)} />
            <text class="first zone" x={8} y={15}>
                {NAMES.first} ahead
            </text>
            <text class="second zone" x={8} y={FOOT - 7}>
                {NAMES.second} ahead
            </text>
            <polyline points={margins.map((margin, i) => `${x(i)},${y(margin)}`).join(" ")} />
            {margins.map((margin, i) => {
                const step = steps[i - 1];
                // A label goes on the side away from the slope that led to it.
                const labelOffset = step && step.after < step.before ? 20 : -12;
                const isTurn = turn !== undefined && step === turn;
                return (
                    <g key={i} transform={`translate(${x(i)})`}>
                        {isTurn && <circle class="turn" cy={y(margin)} r={8} />}
                        <circle cy={y(margin)} r={3} />
                        {step?.cost !== 0 && (
                            <text class="value" y={y(margin) + labelOffset}>
                                {signed(margin)}
                            </text>
                        )}
                        <text class={step?.player} y={HEIGHT - 6}>
                            {step?.number ?? "start"}
                        </text>
                    </g>
                );
            })}
        </svg>
    );
}

// The margin move by move. It is level under perfect play, so each slope is a mistake.

import { item } from "../../reader/lists.js";
import { type Step, turningPoint } from "./review.js";
import { NAMES, brief, signed } from "./words.js";

const [WIDTH, HEIGHT] = [340, 196];
const [LEFT, RIGHT, TOP, BOTTOM] = [22, 318, 42, 132];
/** The foot of the plot, with the moves written under it. */
const FOOT = 174;

/** `at` is how many of the steps the board shows, and `span` how many there is room for. */
export function Chart({ steps, at, span }: { steps: readonly Step[]; at: number; span: number }) {
    const margins = [item(steps, 0).before, ...steps.map((step) => step.after)];
    const [low, high] = [Math.min(-1, ...margins), Math.max(1, ...margins)];
    const x = (step: number) => LEFT + ((RIGHT - LEFT) * step) / span;
    const y = (margin: number) => TOP + ((BOTTOM - TOP) * (high - margin)) / (high - low);
    const turn = turningPoint(steps);
    // A large board has no room for a label at every mistake.
    const hasLabel = (i: number) =>
        i === 0 || (span <= 9 ? steps[i - 1]?.cost !== 0 : steps[i - 1] === turn || i === at);

    return (
        <svg
            class="chart"
            viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
            role="img"
            aria-label={`The margin, move by move: ${margins.map(signed).join(", ")}. On show: ${at ? `move ${at}` : "the start"}.`}
        >
            <rect class="first" width={WIDTH} height={y(0)} />
            <rect class="second" y={y(0)} width={WIDTH} height={FOOT - y(0)} />
            <rect class="on-show" x={x(at) - 9} width={18} height={HEIGHT} rx={4} />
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
                        {hasLabel(i) && (
                            <text
                                class={`value ${i === 0 ? "start" : i === span ? "end" : ""}`}
                                x={i === 0 ? -LEFT + 3 : i === span ? WIDTH - RIGHT - 3 : 0}
                                y={y(margin) + labelOffset}
                            >
                                {brief(margin, 6)}
                            </text>
                        )}
                        <text class={step?.player} y={HEIGHT - 6}>
                            {step?.number}
                        </text>
                    </g>
                );
            })}
        </svg>
    );
}

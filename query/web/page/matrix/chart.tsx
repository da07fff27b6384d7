// The margin move by move. It is level under perfect play, so each slope is a mistake.

import { item } from "../../reader/lists.js";
import { type Step, turningPoint } from "./review.js";
import { NAMES, brief, signed } from "./words.js";

const [WIDTH, HEIGHT] = [340, 196];
const [LEFT, RIGHT, TOP, BOTTOM] = [27, 313, 42, 132];
const HALF_LETTER = 4.6;
/** From a point to the far edge of its label. */
const LABEL_REACH = 24;
/** The foot of the plot, with the moves written under it. */
const FOOT = 174;

/** `at` is how many of the steps the board shows, and `span` how many there is room for. */
export function Chart({ steps, at, span }: { steps: readonly Step[]; at: number; span: number }) {
    const margins = [item(steps, 0).before, ...steps.map((step) => step.after)];
    const [low, high] = [Math.min(-1, ...margins), Math.max(1, ...margins)];
    const x = (step: number) => LEFT + ((RIGHT - LEFT) * step) / span;
    const y = (margin: number) => TOP + ((BOTTOM - TOP) * (high - margin)) / (high - low);
    const turn = turningPoint(steps);
    // A label goes on the side away from the slope that led to it, if there is room. It never
    // crosses into the other player's band.
    const labels: { x: number; y: number; text: string }[] = [];
    const mistakes = steps.flatMap((step, i) => (step.loss ? [i + 1] : []));
    for (const i of [at, turn ? steps.indexOf(turn) + 1 : 0, 0, ...mistakes]) {
        const [margin, text] = [item(margins, i), brief(item(margins, i), 6)];
        const isNearZero = margin !== 0 && Math.abs(y(margin) - y(0)) < LABEL_REACH;
        const offset = margin < (isNearZero ? 0 : (margins[i - 1] ?? margin)) ? 20 : -12;
        const label = { x: x(i), y: y(margin) + offset, text };
        const isClear = (other: typeof label) =>
            Math.abs(other.y - label.y) > 13 ||
            Math.abs(other.x - label.x) > HALF_LETTER * (text.length + other.text.length);
        if (labels.every(isClear)) labels.push(label);
    }

    return (
        <figure>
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
                {margins.map((margin, i) => (
                    <g key={i} transform={`translate(${x(i)})`}>
                        {turn && steps[i - 1] === turn && (
                            <circle class="turn" cy={y(margin)} r={8} />
                        )}
                        <circle cy={y(margin)} r={3} />
                        <text class={steps[i - 1]?.side} y={HEIGHT - 6}>
                            {steps[i - 1]?.number}
                        </text>
                    </g>
                ))}
                {labels.map(({ text, ...place }, i) => (
                    <text key={i} class="value" {...place}>
                        {text}
                    </text>
                ))}
            </svg>
            <figcaption class="aside">The number played at each move</figcaption>
        </figure>
    );
}

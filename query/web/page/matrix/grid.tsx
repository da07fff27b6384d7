// The board, with each row's product beside it and each column's below. In Explore an empty cell
// shows the margin that the chosen number would leave there.

import { Fragment } from "preact";
import { product, sum } from "../../reader/lists.js";
import { scaled } from "../../reader/opponent.js";
import { type Move, type Player } from "../../reader/position.js";
import { cellOf, columnsOf, rowsOf, winnerOf } from "../../reader/position.js";
import { Button } from "../controls.js";
import { type Line, type StateProps } from "../state.js";
import { current, past } from "../timeline.js";
import { type Plan, SHAPES, SHAPE_NAMES, pairOf } from "./coach.js";
import { movesOf } from "./review.js";
import { NAMES, brief, signed } from "./words.js";

/** Margins this large on 3x3, either way, get the full colour. */
const HOTTEST = 250;

export interface GridProps {
    readonly line: Line;
    readonly chosen?: number;
    /** One that was chosen before its number. */
    readonly cell?: number;
    readonly onMove?: (move: Move) => void;
    readonly amend: StateProps["amend"];
    /** Best first. */
    readonly hints?: readonly (Move & { margin: number; isPerfect: boolean })[];
    /** The coach's pairs. */
    readonly plan?: Plan;
    readonly losing?: Move;
    /** In Set up, any number can go in any cell, and 0 empties it. */
    readonly isDraft?: boolean;
}

export function Grid(props: GridProps) {
    const { matrix, handicap } = props.line;
    const [rows, columns] = [rowsOf(current(matrix)), columnsOf(current(matrix))];
    return (
        <div class="grid" role="group" aria-label="Board">
            {rows.map((line, y) => (
                <Fragment key={y}>
                    {line.map((number, x) => (
                        <Cell key={x} {...props} row={y + 1} col={x + 1} number={number} />
                    ))}
                    <Product player="first" line={line} />
                </Fragment>
            ))}
            {columns.map((line, x) => (
                <Product key={x} player="second" line={line} />
            ))}
            <div class="totals">
                <Total player="first" lines={rows} bonus={-handicap} />
                <Total player="second" lines={columns} bonus={handicap} />
            </div>
        </div>
    );
}

/** A number in type that shrinks to fit its box, so that its digits never break across lines. */
export function Figure({ children: text }: { children: string }) {
    return (
        <span class="figure" style={{ "--length": text.length + Number(/[KM]/.test(text)) / 2 }}>
            {text.split(/(?<=[+−])|(?=[KM])/).map((part) => [part, <wbr />])}
        </span>
    );
}

function Cell(props: GridProps & Move) {
    const { line, row, col, number, chosen, losing, hints, onMove } = props;
    const [position, last] = [current(line.matrix), movesOf(past(line.matrix)).at(-1)];
    const isHere = (move?: Move) => move?.row === row && move.col === col;
    const place = `Row ${row}, column ${col}`;
    const cell = cellOf(position, props);
    const isChosen = cell === props.cell || undefined;
    const action =
        onMove &&
        (() =>
            chosen === undefined
                ? props.amend({ cell: isChosen ? undefined : cell })
                : onMove({ row, col, number: chosen }));
    if (number) {
        const isTwice = position.cells.indexOf(number) !== position.cells.lastIndexOf(number);
        const fault = isTwice ? ", used twice" : isHere(losing) ? ", the turning point" : "";
        return (
            <Button
                class={`cell placed ${isHere(last) ? "last" : ""} ${fault && "fault"}`}
                aria-label={`${place}: ${number}${fault}`}
                aria-pressed={isChosen}
                action={props.isDraft && action}
            >
                {number}
            </Button>
        );
    }

    const hint = hints?.find((move) => isHere(move) && move.number === chosen);
    const pair = pairOf(props.plan?.cells ?? [], cell);
    if (!hint)
        return (
            <Button
                class="cell"
                aria-label={[`${place}: empty`, SHAPE_NAMES[pair]].filter(Boolean).join(", ")}
                aria-pressed={isChosen}
                data-ghost={action && pair < 0 && chosen ? chosen : undefined}
                action={action}
            >
                {SHAPES[pair]}
            </Button>
        );
    const heat = Math.min(1, Math.abs(hint.margin) / (1 + scaled(HOTTEST, position)));
    return (
        <Button
            class={`cell heat ${winnerOf(hint.margin)}`}
            style={{ "--heat": Math.sqrt(heat) }}
            title={signed(hint.margin)}
            aria-label={`${place}: empty, margin ${signed(hint.margin)}${hint.isPerfect ? ", perfect" : ""}`}
            action={action}
        >
            <Figure>{brief(hint.margin, position.columns > 5 ? 4 : 7)}</Figure>
            {hint.isPerfect && (
                <small>★{position.cells.length <= 9 && position.columns < 5 && " perfect"}</small>
            )}
        </Button>
    );
}

function productSoFar(line: number[]): number {
    return line.some(Boolean) ? product(line.filter(Boolean)) : 0;
}

function Product({ player, line }: { player: Player; line: number[] }) {
    const isDone = line.every(Boolean);
    return (
        <div class={`product ${player}`}>
            <Figure>{String(productSoFar(line) || "·")}</Figure>
            {!isDone && line.some(Boolean) && <small>so far</small>}
        </div>
    );
}

function Total({ player, lines, bonus }: { player: Player; lines: number[][]; bonus: number }) {
    return (
        <p class={player}>
            <small>{NAMES[player]}</small>{" "}
            <b>
                <Figure>{String(sum(lines.map(productSoFar)))}</Figure>
            </b>
            {bonus > 0 && <small title="Its handicap">{brief(bonus, 5)}</small>}
        </p>
    );
}

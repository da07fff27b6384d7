// The board, with each row's product beside it and each column's below. In Explore an empty cell
// shows the margin that the chosen number would leave there.

import { Fragment } from "preact";
import { product, sum } from "../../reader/lists.js";
import { type Move, type Player, type Position } from "../../reader/position.js";
import { cellOf, columnsOf, rowsOf } from "../../reader/position.js";
import { Button } from "../controls.js";
import { scaled } from "./boards.js";
import { type Plan, SHAPES, SHAPE_NAMES, pairOf } from "./coach.js";
import { NAMES, brief, leader, signed } from "./words.js";

export interface Hint extends Move {
    readonly margin: number;
    readonly isPerfect: boolean;
}

/** Margins this large on 3x3, either way, get the full colour. */
const HOTTEST = 250;

interface GridProps {
    readonly position: Position;
    readonly handicap: number;
    readonly chosen: number | undefined;
    readonly last: Move | undefined;
    readonly losing?: Move | undefined;
    readonly isDraft?: boolean;
    readonly hints: readonly Hint[];
    readonly plan?: Plan | undefined;
    readonly onMove: ((move: Move) => void) | undefined;
}

export function Grid(props: GridProps) {
    const [rows, columns] = [rowsOf(props.position), columnsOf(props.position)];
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
                <Total
                    player="first"
                    points={sum(rows.map(productSoFar))}
                    bonus={-props.handicap}
                />
                <Total
                    player="second"
                    points={sum(columns.map(productSoFar))}
                    bonus={props.handicap}
                />
            </div>
        </div>
    );
}

/** A number in type that shrinks to fit its box, so that it never breaks across lines. */
export function Figure({ children: text }: { children: string }) {
    return (
        <span class="figure" style={{ "--length": text.length + Number(/[KM]/.test(text)) / 2 }}>
            {text}
        </span>
    );
}

function Cell(props: GridProps & Move) {
    const { position, row, col, number, chosen, last, losing, hints, onMove } = props;
    const isHere = (move?: Move) => move?.row === row && move.col === col;
    const place = `Row ${row}, column ${col}`;
    const action = onMove && chosen !== undefined && (() => onMove({ row, col, number: chosen }));
    if (number) {
        const isTwice = position.cells.indexOf(number) !== position.cells.lastIndexOf(number);
        const fault = isTwice ? ", used twice" : isHere(losing) ? ", the turning point" : "";
        return (
            <Button
                class={`cell placed ${isHere(last) ? "last" : ""} ${fault && "fault"}`}
                aria-label={`${place}: ${number}${fault}`}
                action={props.isDraft && action}
            >
                {number}
            </Button>
        );
    }

    const hint = hints.find((move) => isHere(move) && move.number === chosen);
    const pair = pairOf(props.plan?.cells ?? [], cellOf(position, props));
    if (!hint)
        return (
            <Button
                class="cell"
                aria-label={[`${place}: empty`, SHAPE_NAMES[pair]].filter(Boolean).join(", ")}
                data-ghost={pair >= 0 || !chosen ? undefined : chosen}
                action={action}
            >
                {SHAPES[pair]}
            </Button>
        );
    return (
        <Button
            class={`cell heat ${leader(hint.margin)}`}
            style={{
                "--heat": Math.sqrt(
                    Math.min(1, Math.abs(hint.margin) / (1 + scaled(HOTTEST, position))),
                ),
            }}
            title={signed(hint.margin)}
            aria-label={`${place}: empty, margin ${signed(hint.margin)}${hint.isPerfect ? ", perfect" : ""}`}
            action={action}
        >
            <Figure>{brief(hint.margin, position.columns > 5 ? 5 : 7)}</Figure>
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

function Total({ player, points, bonus }: { player: Player; points: number; bonus: number }) {
    return (
        <p class={player}>
            <small>{NAMES[player]}</small>{" "}
            <b>
                <Figure>{String(points)}</Figure>
            </b>
            {bonus > 0 && <small title="Its handicap">{brief(bonus, 5)}</small>}
        </p>
    );
}

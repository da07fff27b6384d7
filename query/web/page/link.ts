// The state as the query of an address, and back. docs/web.md lists the fields. One that has its
// usual value is left out.

import { badInput, quote } from "../reader/errors.js";
import { item, range } from "../reader/lists.js";
import {
    formatMove,
    formatPosition,
    parseBoard,
    parseMove,
    parsePosition,
} from "../reader/notation.js";
import { type Position, emptyPosition, play, plyOf } from "../reader/position.js";
import { type Piles, canTakeFrom, playStones } from "../reader/stones.js";
import { parseHandicap, parsePiles } from "./fields.js";
import { movesOf } from "./matrix/review.js";
import { FRESH, OPPONENTS, SIDES, STONE_TURNS, type State, VIEWS, seatOf } from "./state.js";
import { stoneMovesOf } from "./stones/moves.js";
import { type Timeline, begin, current, extend, future, past } from "./timeline.js";
import { isComputerTurn } from "./turns.js";

export interface Link {
    readonly state: State;
    /** The fields that mean nothing to the page. */
    readonly unknown: URLSearchParams;
}

/** A query's fields. Each is struck off as it is read, which leaves the unknown ones. */
class Fields {
    readonly unread: URLSearchParams;

    constructor(search: string) {
        this.unread = new URLSearchParams(search);
    }

    all(name: string): string[] {
        const texts = this.unread.getAll(name);
        this.unread.delete(name);
        return texts;
    }

    one<T>(name: string, parse: (text: string) => T): T | undefined {
        const [text, ...others] = this.all(name);
        if (others.length > 0) throw badInput(`It gives ${name} more than once.`);
        return text === undefined ? undefined : parse(text);
    }

    list(name: string): string[] {
        return this.one(name, (text) => text.split(",").filter(Boolean)) ?? [];
    }

    choice<Key extends string>(name: string, options: Record<Key, unknown>): Key | undefined {
        return this.one(name, (text) => {
            if (Object.hasOwn(options, text)) return text as Key;
            throw badInput(
                `The ${name} is one of ${Object.keys(options).join(", ")}, not ${quote(text)}.`,
            );
        });
    }
}

/** Throws an MtbError if any part is malformed: half a link would show the wrong game. */
export function readLink(search: string): Link {
    const fields = new Fields(search);
    const view = fields.choice("view", VIEWS) ?? impliedView(fields.unread);
    const paused = fields.choice("computer", { waits: true }) !== undefined;
    const state = { view, paused, ...readMatrix(fields, view), ...readStones(fields) };
    return { state, unknown: fields.unread };
}

/** A bare position opens in Explore, where no computer moves on from it. */
function impliedView(query: URLSearchParams): State["view"] {
    if (query.has("stones")) return "stones";
    return query.has("position") || query.has("after") ? "explore" : "play";
}

function readMatrix(fields: Fields, view: State["view"]) {
    const board = fields.one("board", parseBoard);
    const position =
        fields.one("position", (text) => parsePosition(text, board)) ??
        emptyPosition(board ?? current(FRESH.matrix));
    const matrix = extend(
        retell(position, fields.one("played", String) ?? ""),
        (before, move) => play(before, parseMove(move)),
        fields.all("after"),
        fields.list("next"),
    );
    const opponent = fields.choice("opponent", OPPONENTS) ?? FRESH.opponent;
    const side = fields.choice("side", SIDES) ?? FRESH.side;
    return {
        matrix,
        opponent,
        side,
        playedAs:
            fields.choice("played-as", { ...SIDES, both: "" }) ?? seatOf({ view, opponent, side }),
        handicap: fields.one("handicap", parseHandicap) ?? FRESH.handicap,
        number: fields.one("number", (text) => {
            if (/^[1-9]\d*$/.test(text) && Number(text) <= position.cells.length)
                return Number(text);
            throw badInput(`The number is 1 to ${position.cells.length}, not ${quote(text)}.`);
        }),
    };
}

/** As in a position, commas come between numbers only where one could have two digits. */
function separatorFor({ cells }: Position): string {
    return cells.length > 9 ? "," : "";
}

/** No number is played twice, so the numbers are enough to retell the moves. */
function retell(position: Position, played: string): Timeline<Position> {
    const words = played ? played.split(played.includes(",") ? "," : separatorFor(position)) : [];
    const numbers = words.length > plyOf(position) ? [] : words.map(Number);
    const onBoard = position.cells.filter((number) => number > 0 && numbers.includes(number));
    if (onBoard.length !== words.length)
        throw badInput(`The numbers played, ${quote(played)}, are not each on the board once.`);
    const positions = range(numbers.length + 1).map((step) => ({
        ...position,
        cells: position.cells.map((number) => (numbers.includes(number, step) ? 0 : number)),
    }));
    return { positions, at: numbers.length };
}

function readStones(fields: Fields) {
    const start = fields.one("stones", parsePiles) ?? current(FRESH.stones);
    const stones = extend(begin(start), playText, fields.list("moved"), fields.list("undone"));
    const stoneTurns = fields.choice("turns", STONE_TURNS) ?? FRESH.stoneTurns;
    return {
        stones,
        stoneTurns,
        movedAs: fields.choice("moved-as", STONE_TURNS) ?? stoneTurns,
        picked: fields.one("picked", (text) => parsePicked(current(stones), text)) ?? [],
    };
}

function playText(piles: Piles, move: string): Piles {
    if (!/^\d+\.\d+\.\d+$/.test(move))
        throw badInput(`${quote(move)} is not a stone move such as 0.1.2.`);
    const pile = move.split(".").map(Number);
    return playStones(piles, { from: item(pile, 0), to: [item(pile, 1), item(pile, 2)] });
}

function parsePicked(piles: Piles, text: string): number[] {
    const picked = text.split(".").map(Number);
    const [from = -1, to = from + 1] = picked;
    if (/^\d+(\.\d+)?$/.test(text) && canTakeFrom(piles, from) && to > from && to in piles)
        return picked;
    throw badInput(`${quote(text)} is not the start of a move on these piles.`);
}

export function writeLink(state: State): string {
    const [matrix, stones] = [matrixFields(state), stoneFields(state)];
    const isShown = (fields: string, usual: string, isInView: boolean) =>
        (isInView || fields !== usual) && fields;
    const games = joined(
        isShown(matrix, matrixFields(FRESH), state.view !== "stones"),
        isShown(stones, stoneFields(FRESH), state.view === "stones"),
    );
    return `?${joined(
        games,
        field("view", state.view, impliedView(new URLSearchParams(games))),
        state.paused && isComputerTurn(state) && "computer=waits",
    )}`;
}

function joined(...fields: (string | false)[]): string {
    return fields.filter(Boolean).join("&");
}

function field<T extends string | number>(name: string, value: T, usual: T | "" = "") {
    return value !== usual && `${name}=${value}`;
}

function matrixFields(state: State): string {
    const { matrix } = state;
    const played = movesOf(past(matrix)).map((move) => move.number);
    return joined(
        field("position", formatPosition(current(matrix))),
        field("played", played.join(separatorFor(current(matrix)))),
        field("next", movesOf(future(matrix)).map(formatMove).join()),
        field("opponent", state.opponent, FRESH.opponent),
        field("side", state.side, FRESH.side),
        matrix.positions.length > 1 && field("played-as", state.playedAs, seatOf(state)),
        field("handicap", state.handicap, FRESH.handicap),
        field("number", state.number ?? ""),
    );
}

function stoneFields({ stones, stoneTurns, movedAs, picked }: State): string {
    const textOf = (positions: Piles[]) =>
        stoneMovesOf(positions)
            .map(({ from, to }) => [from, ...to].join("."))
            .join();
    return joined(
        field("stones", item(stones.positions, 0).join("+")),
        field("moved", textOf(past(stones))),
        field("undone", textOf(future(stones))),
        field("turns", stoneTurns, FRESH.stoneTurns),
        stones.positions.length > 1 && field("moved-as", movedAs, stoneTurns),
        field("picked", picked.join(".")),
    );
}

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
import {
    type Position,
    emptyPosition,
    play,
    plyOf,
    toMove,
    unusedNumbers,
} from "../reader/position.js";
import { type Piles, canTakeFrom, playStones } from "../reader/stones.js";
import { parseHandicap, parsePiles } from "./fields.js";
import { movesOf } from "./matrix/review.js";
import { FieldError, Fields } from "./query.js";
import {
    FRESH,
    type Game,
    type Line,
    OPPONENTS,
    SIDES,
    STONE_TURNS,
    type State,
    VIEWS,
    studyOf,
} from "./state.js";
import { stoneMovesOf } from "./stones/moves.js";
import { type Timeline, begin, current, extend, future, past, toEnd } from "./timeline.js";
import { firstSource, isComputerTurn } from "./turns.js";

export interface Link {
    /** If the link is refused, this is what it gives without its wrong fields. */
    readonly state: State;
    readonly refusal?: string;
    /** The fields that mean nothing to the page. */
    readonly unknown: URLSearchParams;
}

/** What other sites add to a link. */
const TRACKING = /^(utm_.*|fbclid|gclid|msclkid|igshid|mc_[ce]id)$/;

/** Any wrong field refuses the link: half a link would show the wrong game. */
export function readLink(search: string): Link {
    const query = new URLSearchParams(search);
    const usualView = impliedView(query);
    for (const name of [...query.keys()]) if (TRACKING.test(name)) query.delete(name);
    // Drops each wrong field and reads again, and keeps the first error.
    for (let refusal: string | undefined; ;) {
        const fields = new Fields(query);
        try {
            return { state: readState(fields, usualView), refusal, unknown: fields.unread };
        } catch (error) {
            if (!(error instanceof FieldError)) throw error;
            refusal ??= error.message;
            query.delete(error.field);
        }
    }
}

/** A bare position opens in Explore, where no computer moves on from it. */
function impliedView(query: URLSearchParams): State["view"] {
    if (query.has("stones")) return "stones";
    return query.has("position") || query.has("after") ? "explore" : "play";
}

/** The line that is in view has the plain names, and the other has a prefix. */
function prefixes(view: State["view"]) {
    return view === "explore" ? { game: "game-", study: "" } : { game: "", study: "explore-" };
}

function readState(fields: Fields, usualView: State["view"]): State {
    const view = fields.choice("view", VIEWS) ?? usualView;
    const prefix = prefixes(view);
    const hasLine = (start: string) =>
        start === "" || [...fields.unread.keys()].some((name) => name.startsWith(start));
    // A link with one board gives it to the game, which Explore shows until it has its own line.
    const hasStudy = hasLine(prefix.study) && hasLine(prefix.game);
    const study = hasStudy ? readLine(fields, prefix.study) : undefined;
    const game = readTerms(fields, readLine(fields, hasStudy ? prefix.game : ""));
    const shown = current((view === "explore" && study ? study : game).matrix);
    return {
        view,
        game,
        study,
        number: fields.one("number", (text) => parseNumber(shown, text)),
        paused: fields.choice("computer", { waits: true }) !== undefined,
        ...readStones(fields),
    };
}

function readLine(fields: Fields, prefix: string): Line {
    const board = fields.one(`${prefix}board`, parseBoard);
    const position =
        fields.one(`${prefix}position`, (text) => parsePosition(text, board)) ??
        emptyPosition(board ?? current(FRESH.game.matrix));
    const playText = (before: Position, move: string) => play(before, parseMove(move));
    const told = fields.one(`${prefix}played`, (text) => retell(position, text)) ?? begin(position);
    const shown = fields.all(`${prefix}after`, (moves) => toEnd(extend(told, playText, moves)));
    return {
        matrix: fields.list(`${prefix}next`, (moves) => extend(shown, playText, moves)) ?? shown,
        handicap: fields.one(`${prefix}handicap`, parseHandicap) ?? 0,
    };
}

function readTerms(fields: Fields, line: Line): Game {
    let opponent = fields.choice("opponent", OPPONENTS) ?? FRESH.game.opponent;
    let side = fields.choice("side", SIDES) ?? FRESH.game.side;
    // Some links say who the visitor was when a finished game was played, which decides who won.
    const playedAs = fields.choice("played-as", { ...SIDES, both: "" });
    if (playedAs && !toMove(current(line.matrix))) {
        if (playedAs !== "both") side = playedAs;
        if (playedAs === "both") opponent = "human";
        else if (opponent === "human") opponent = "perfect";
    }
    const isCoached = fields.one("coach", (text) => {
        const fits =
            formatPosition(item(line.matrix.positions, 0)) === "000/000/000" &&
            side === "first" &&
            line.handicap === 0;
        if (text === "card" && fits) return true;
        throw badInput(`It is card, for Rows on 3x3 with no handicap, not ${quote(text)}.`);
    });
    return { ...line, opponent, side, isCoached: isCoached ?? false };
}

/** A number that is on the board already is no choice. */
function parseNumber(position: Position, text: string): number | undefined {
    if (!/^[1-9]\d*$/.test(text) || Number(text) > position.cells.length)
        throw badInput(`The number is 1 to ${position.cells.length}, not ${quote(text)}.`);
    return unusedNumbers(position).find((number) => number === Number(text));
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
    const start = begin(fields.one("stones", parsePiles) ?? current(FRESH.stones));
    const shown =
        fields.list("moved", (moves) => toEnd(extend(start, playStonesText, moves))) ?? start;
    const stones = fields.list("undone", (moves) => extend(shown, playStonesText, moves)) ?? shown;
    const turns = fields.choice("turns", STONE_TURNS) ?? FRESH.stoneTurns;
    const movedAs = fields.choice("moved-as", STONE_TURNS) ?? turns; // as played-as is for the matrix
    return {
        stones,
        stoneTurns: firstSource(current(stones)) < 0 ? movedAs : turns,
        picked: fields.one("picked", (text) => parsePicked(current(stones), text)) ?? [],
    };
}

function playStonesText(piles: Piles, move: string): Piles {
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

/** The link leaves out a half-made move: a chosen number, or chosen piles. */
export function writeLink(state: State): string {
    const { view, game } = state;
    const prefix = prefixes(view);
    const study = view === "explore" ? studyOf(state) : state.study;
    const isShown = (fields: string, usual: string, isInView: boolean) =>
        (isInView || fields !== usual) && fields;
    const hasOneBoard =
        view === "explore" && lineFields(studyOf(state), "") === lineFields(game, "");
    const gameFields = joined(!hasOneBoard && lineFields(game, prefix.game), termFields(game));
    const games = joined(
        study !== undefined && lineFields(study, prefix.study),
        isShown(gameFields, lineFields(FRESH.game, ""), view !== "stones"),
        isShown(stoneFields(state), stoneFields(FRESH), view === "stones"),
    );
    return `?${joined(
        games,
        field("view", view, impliedView(new URLSearchParams(games))),
        state.paused && isComputerTurn(state) && "computer=waits",
    )}`;
}

function joined(...fields: (string | false)[]): string {
    return fields.filter(Boolean).join("&");
}

function field<T extends string | number>(name: string, value: T, usual: T | "" = "") {
    return value !== usual && `${name}=${value}`;
}

function lineFields({ matrix, handicap }: Line, prefix: string): string {
    const played = movesOf(past(matrix)).map((move) => move.number);
    return joined(
        field(`${prefix}position`, formatPosition(current(matrix))),
        field(`${prefix}played`, played.join(separatorFor(current(matrix)))),
        field(`${prefix}next`, movesOf(future(matrix)).map(formatMove).join()),
        field(`${prefix}handicap`, handicap, 0),
    );
}

function termFields(game: Game): string {
    return joined(
        field("opponent", game.opponent, FRESH.game.opponent),
        field("side", game.side, FRESH.game.side),
        game.isCoached && "coach=card",
    );
}

function stoneFields({ stones, stoneTurns }: State): string {
    const textOf = (positions: Piles[]) =>
        stoneMovesOf(positions)
            .map(({ from, to }) => [from, ...to].join("."))
            .join();
    return joined(
        field("stones", item(stones.positions, 0).join("+")),
        field("moved", textOf(past(stones))),
        field("undone", textOf(future(stones))),
        field("turns", stoneTurns, FRESH.stoneTurns),
    );
}

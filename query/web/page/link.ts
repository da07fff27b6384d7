// The state as the query of an address, and back. docs/web.md lists the fields. One that has its
// usual value is left out.

import { badInput, quote } from "../reader/errors.js";
import { item, range } from "../reader/lists.js";
import { formatMove, formatPosition, parseBoard } from "../reader/notation.js";
import { parseMove, parsePosition } from "../reader/notation.js";
import { type Position, emptyPosition, play, plyOf } from "../reader/position.js";
import { type Piles, playStones } from "../reader/stones.js";
import { parseHandicap, parsePiles } from "./fields.js";
import { movesOf } from "./matrix/review.js";
import { Fields } from "./query.js";
import { FRESH, OPPONENTS, SIDES, STONE_TURNS, VIEWS, studyOf } from "./state.js";
import { type Game, type Line, type State, type StoneGame } from "./state.js";
import { movesBetween, stoneMovesOf } from "./stones/moves.js";
import { type Timeline, begin, current, extend, future, past, startOf, toEnd } from "./timeline.js";

export interface Link {
    /** If the link is refused, this is what it gives without its wrong fields. */
    readonly state: State;
    /** Any wrong field refuses the link: half a link would show the wrong game. */
    readonly refusals: string[];
    /** The fields that mean nothing to the page. */
    readonly unknown: URLSearchParams;
}

/** What other sites add to a link. */
const TRACKING = /^(utm_.*|fbclid|gclid|msclkid|igshid|mc_[ce]id)$/;
const LINE_FIELDS = ["board", "position", "played", "after", "next", "handicap"];
/** The stone moves that a link holds each way. Many servers refuse an address of over 8 kB. */
const LINKED_MOVES = 300;

export function readLink(search: string): Link {
    const query = new URLSearchParams(search);
    for (const name of [...query.keys()]) if (TRACKING.test(name)) query.delete(name);
    const fields = new Fields(query);
    const view = fields.choice("view", VIEWS) ?? impliedView(query);
    const own = view === "explore" ? "explore-" : "game-";
    const [game, study] = ["game-", "explore-"].map((prefix) =>
        readLine(fields, (name) => (prefix === own && query.has(name) ? name : prefix + name)),
    ) as [Partial<Line>, Partial<Line>];
    for (const name of LINE_FIELDS)
        fields.one(own + name, () => {
            throw badInput(`It means the same as ${quote(name)}, which is given too.`);
        });
    // A link with one board gives it to the game, which Explore shows until it has its own line.
    const matrix = game.matrix ?? study.matrix ?? FRESH.game.matrix;
    const handicap = game.handicap ?? (game.matrix ? 0 : (study.handicap ?? 0));
    const hasBoth = [game, study].every((line) => line.matrix ?? line.handicap !== undefined);
    const state = {
        ...FRESH,
        view,
        game: readTerms(fields, { matrix, handicap }),
        study: hasBoth
            ? { matrix: study.matrix ?? matrix, handicap: study.handicap ?? 0 }
            : undefined,
        stones: readStones(fields),
    };
    return { state, refusals: [...fields.refusals.values()], unknown: fields.unread };
}

/** A bare position opens in Explore, where no computer moves on from it. */
function impliedView(query: URLSearchParams): State["view"] {
    if (query.has("stones")) return "stones";
    return [...query.keys()].some((name) => /^(game-|explore-)?(position|after)$/.test(name))
        ? "explore"
        : "play";
}

/** What the link says of one view's board. `nameOf` gives each field its prefix, if it has one. */
function readLine(fields: Fields, nameOf: (field: string) => string): Partial<Line> {
    const handicap = fields.one(nameOf("handicap"), parseHandicap);
    if (!LINE_FIELDS.some((field) => fields.unread.has(nameOf(field)))) return { handicap };
    const bases = ["board", "position", "after"].map(nameOf);
    const board = fields.one(nameOf("board"), parseBoard);
    const position =
        fields.one(nameOf("position"), (text) => parsePosition(text, board)) ??
        emptyPosition(board ?? current(FRESH.game.matrix));
    const playText = (before: Position, move: string) => play(before, parseMove(move));
    let matrix = begin(position);
    const playOn = (moves: string[]) => extend(matrix, playText, moves);
    matrix = fields.one(nameOf("played"), (text) => retell(position, text), ...bases) ?? matrix;
    matrix = toEnd(fields.all(nameOf("after"), playOn, ...bases) ?? matrix);
    matrix = fields.list(nameOf("next"), playOn, ...bases) ?? matrix;
    return { matrix, handicap };
}

function readTerms(fields: Fields, line: Line): Game {
    const opponent = fields.choice("opponent", OPPONENTS) ?? FRESH.game.opponent;
    const side = fields.choice("side", SIDES) ?? FRESH.game.side;
    const isCoached = fields.one("coach", (text) => {
        const start = formatPosition(startOf(line.matrix));
        if (text === "card" && start === "000/000/000" && side === "first" && !line.handicap)
            return true;
        throw badInput("It must be card, in a game for Rows on 3x3 with no handicap.");
    });
    return { ...line, opponent, side, isCoached: isCoached ?? false };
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

function readStones(fields: Fields): StoneGame {
    const given = fields.one("stones", parsePiles);
    const start = given ?? FRESH.stones.start;
    // Each move adds a stone, so a game may pass the limit that holds for its start.
    const readFolded = (text: string) => {
        const piles = parsePiles(text, 999_999_999);
        if ((movesBetween(start, piles) ?? 1) % 2 === 0) return piles;
        throw badInput("No even count of moves leads to those piles from the start.");
    };
    const folded = fields.one("folded", readFolded, "stones");
    let piles = begin(folded ?? start);
    const playOn = (moves: string[]) => {
        if (!given) throw badInput("Its piles are missing.");
        return extend(piles, playStonesText, moves);
    };
    piles = toEnd(fields.list("moved", playOn, "stones", "folded") ?? piles);
    piles = fields.list("undone", playOn, "stones", "folded", "moved") ?? piles;
    return { start, piles, turns: fields.choice("turns", STONE_TURNS) ?? FRESH.stones.turns };
}

function playStonesText(piles: Piles, move: string): Piles {
    if (!/^\d+\.\d+\.\d+$/.test(move))
        throw badInput(`${quote(move)} is not a stone move such as 0.1.2.`);
    const pile = move.split(".").map(Number);
    return playStones(piles, { from: item(pile, 0), to: [item(pile, 1), item(pile, 2)] });
}

/** The line that is in view has the plain names, and the other has a prefix. */
export function writeLink(state: State): string {
    const { view, game, stones } = state;
    const [own, other] = view === "explore" ? [studyOf(state), game] : [game, studyOf(state)];
    const matrix = joined(
        lineFields(own, ""),
        lineFields(other, "") !== lineFields(own, "") &&
            lineFields(other, view === "explore" ? "game-" : "explore-"),
        field("opponent", game.opponent, FRESH.game.opponent),
        field("side", game.side, FRESH.game.side),
        game.isCoached && "coach=card",
    );
    const games = joined(
        (view !== "stones" || matrix !== lineFields(FRESH.game, "")) && matrix,
        (view === "stones" || stoneFields(stones) !== stoneFields(FRESH.stones)) &&
            stoneFields(stones),
    );
    return `?${joined(games, field("view", view, impliedView(new URLSearchParams(games))))}`;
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

function stoneFields({ start, piles, turns }: StoneGame): string {
    const textOf = (positions: Piles[]) =>
        stoneMovesOf(positions)
            .map(({ from, to }) => [from, ...to].join("."))
            .join();
    // An even count of moves is folded into the piles, so that the turns stay as they are.
    const kept = past(piles).slice(Math.max(0, piles.at - LINKED_MOVES + (piles.at % 2)));
    return joined(
        field("stones", start.join("+")),
        field("folded", item(kept, 0).join("+"), start.join("+")),
        field("moved", textOf(kept)),
        field("undone", textOf(future(piles).slice(0, LINKED_MOVES + 1))),
        field("turns", turns, FRESH.stones.turns),
    );
}

// The address is the saved game. `position` is the board as the command line writes it, and since
// no number is played twice, the numbers in `played` are enough to retell the moves.

import { badInput, quote } from "../reader/errors.js";
import { range } from "../reader/lists.js";
import {
    formatBoard,
    formatPosition,
    parseBoard,
    parseMove,
    parsePosition,
} from "../reader/notation.js";
import { type Position, play, plyOf } from "../reader/position.js";
import { parseHandicap, parsePiles } from "./fields.js";
import { movesOf } from "./matrix/review.js";
import { EMPTY_BOARD, FRESH, OPPONENTS, SIDES, STONE_TURNS, type State, VIEWS } from "./state.js";
import { type Timeline, advance, begin, current, past } from "./timeline.js";

/** Throws an MtbError if any part is malformed: half a link would show the wrong game. */
export function readLink(search: string): State {
    const link = new URLSearchParams(search);
    const field = <T>(name: string, parse: (text: string) => T): T | undefined => {
        const [text, ...others] = link.getAll(name);
        if (others.length > 0) throw badInput(`It gives ${name} more than once.`);
        return text === undefined ? undefined : parse(text);
    };
    const choice = <Key extends string>(name: string, options: Record<Key, string>) =>
        field(name, (text) => {
            if (Object.hasOwn(options, text)) return text as Key;
            throw badInput(
                `The ${name} is one of ${Object.keys(options).join(", ")}, not ${quote(text)}.`,
            );
        });

    const board = field("board", parseBoard);
    const position = field("position", (text) => parsePosition(text, board));
    const shape = formatBoard(position ?? board ?? EMPTY_BOARD);
    if (shape !== formatBoard(EMPTY_BOARD)) throw badInput(`This page plays 3x3, not ${shape}.`);
    let matrix = retell(position ?? EMPTY_BOARD, field("played", String) ?? "");
    for (const move of link.getAll("after"))
        matrix = advance(matrix, play(current(matrix), parseMove(move)));

    const piles = field("stones", parsePiles);
    // A bare position opens in Explore, where no computer moves on from it.
    const impliedView = piles ? "stones" : position || link.has("after") ? "explore" : "play";
    return {
        view: choice("view", VIEWS) ?? impliedView,
        matrix,
        opponent: choice("opponent", OPPONENTS) ?? FRESH.opponent,
        side: choice("side", SIDES) ?? FRESH.side,
        handicap: field("handicap", parseHandicap) ?? FRESH.handicap,
        stones: piles ? begin(piles) : FRESH.stones,
        stoneTurns: choice("turns", STONE_TURNS) ?? FRESH.stoneTurns,
    };
}

function retell(position: Position, played: string): Timeline<Position> {
    const numbers = played.length > plyOf(position) ? [] : Array.from(played, Number);
    const onBoard = position.cells.filter((number) => number > 0 && numbers.includes(number));
    if (onBoard.length !== played.length)
        throw badInput(`The numbers played, ${quote(played)}, are not each on the board once.`);
    const positions = range(numbers.length + 1).map((step) => ({
        ...position,
        cells: position.cells.map((number) => (numbers.includes(number, step) ? 0 : number)),
    }));
    return { positions, at: numbers.length };
}

export function writeLink(state: State): string {
    const fields = state.view === "stones" ? stoneFields(state) : matrixFields(state);
    return `?${fields.filter(Boolean).join("&")}`;
}

function matrixFields({ view, matrix, opponent, side, handicap }: State) {
    const played = movesOf(past(matrix))
        .map((move) => move.number)
        .join("");
    const isPlay = view === "play";
    return [
        `position=${formatPosition(current(matrix))}`,
        played && `played=${played}`,
        isPlay && "view=play",
        isPlay && opponent !== FRESH.opponent && `opponent=${opponent}`,
        isPlay && side !== FRESH.side && `side=${side}`,
        handicap && `handicap=${handicap}`,
    ];
}

function stoneFields({ stones, stoneTurns }: State) {
    // The link starts a new game from these piles, so who starts it depends on whose turn it is.
    const swapped = { you: "computer", computer: "you", friends: "friends" };
    const turns = stones.at % 2 ? swapped[stoneTurns] : stoneTurns;
    return [`stones=${current(stones).join("+")}`, turns !== FRESH.stoneTurns && `turns=${turns}`];
}

// Perfect play of the matrix game. Tables hold margins alone; the final scores, and the best move
// that depends on them, come from following every perfect move: to a full board, or
// to where the tables end and the search takes over.

import { Cache } from "./cache.js";
import { damaged } from "./errors.js";
import { highest, item } from "./lists.js";
import { formatBoard, formatPosition } from "./notation.js";
import { type Move, type Position, type Scores } from "./position.js";
import { checkPosition, legalMoves, marginFor, play, plyOf, scoresOf, toMove } from "./position.js";
import { indexOf } from "./indexing.js";
import { type Tables } from "./tables.js";

export interface RatedMove extends Move {
    readonly margin: number;
}

export interface Line {
    readonly moves: readonly Move[];
    readonly scores: Scores;
}

/** Every legal move with its margin, best margin first; equals stay in the order of `legalMoves`. */
export async function ratedMoves(
    tables: Tables,
    position: Position,
    signal?: AbortSignal,
): Promise<RatedMove[]> {
    checkPosition(position);
    const rate = async (move: Move) => ({
        ...move,
        margin: await tables.marginAfter(position, move, signal),
    });
    return bestFirst(position, await Promise.all(legalMoves(position).map(rate)));
}

export function bestFirst(position: Position, moves: readonly RatedMove[]): RatedMove[] {
    return moves.toSorted((a, b) => marginFor(toMove(position) ?? "first", b.margin - a.margin));
}

export async function finalScores(
    tables: Tables,
    position: Position,
    signal?: AbortSignal,
): Promise<Scores> {
    return new Walk(tables, signal).scores(position);
}

/** Null on a full board. */
export async function bestMove(
    tables: Tables,
    position: Position,
    signal?: AbortSignal,
): Promise<Move | null> {
    checkPosition(position);
    return toMove(position) ? new Walk(tables, signal).move(position) : null;
}

/** The first move that keeps the margin, which needs no final scores. The board must not be full. */
export async function firstPerfectMove(
    tables: Tables,
    position: Position,
    signal?: AbortSignal,
): Promise<Move> {
    return new Walk(tables, signal).firstMove(position);
}

/** Best moves to the end of the game, and the scores there. */
export async function bestLine(
    tables: Tables,
    start: Position,
    signal?: AbortSignal,
): Promise<Line> {
    checkPosition(start);
    const walk = new Walk(tables, signal);
    const moves: Move[] = [];
    let position = start;
    while (toMove(position)) {
        const move = await walk.move(position);
        moves.push(move);
        position = play(position, move);
    }
    return { moves, scores: scoresOf(position) };
}

/** Follows the perfect moves from one position. They all keep its margin. */
class Walk {
    /** By ply and index, since many orders of moves lead to one position. */
    readonly #scores = new Cache<string, Scores>();
    #margin?: Promise<number>;

    constructor(
        private readonly tables: Tables,
        private readonly signal?: AbortSignal,
    ) {}

    async move(position: Position): Promise<Move> {
        const searched = await this.#search(position);
        if (searched) return searched.move;
        const moves = await this.#perfectMoves(position);
        // With no tie to break, the later plies need not be fetched.
        if (moves.length === 1) return item(moves, 0);
        const endings = await this.#endings(position, moves);
        return item(moves, endings.indexOf(highestScores(endings)));
    }

    async firstMove(position: Position): Promise<Move> {
        const search = await this.tables.searchFor(position, plyOf(position) + 1, this.signal);
        return (
            search?.firstPerfectMove(position, await this.#marginFrom(position), this.signal) ??
            item(await this.#perfectMoves(position), 0)
        );
    }

    scores(position: Position): Promise<Scores> {
        return this.#scores.get(`${plyOf(position)}/${indexOf(position)}`, async () => {
            if (!toMove(position)) return scoresOf(position);
            const searched = await this.#search(position);
            if (searched) return searched.scores;
            return highestScores(await this.#endings(position, await this.#perfectMoves(position)));
        });
    }

    #marginFrom(position: Position): Promise<number> {
        return (this.#margin ??= this.tables.margin(position, this.signal));
    }

    /** Undefined if the next ply is read from a table. */
    async #search(position: Position) {
        const search = await this.tables.searchFor(position, plyOf(position) + 1, this.signal);
        return search?.best(position, await this.#marginFrom(position), this.signal);
    }

    #endings(position: Position, moves: Move[]): Promise<Scores[]> {
        return Promise.all(moves.map((move) => this.scores(play(position, move))));
    }

    /** The moves that keep the margin. Of those that lead to the same index, only the first. */
    async #perfectMoves(position: Position): Promise<Move[]> {
        const [margin, moves] = await Promise.all([
            this.#marginFrom(position),
            ratedMoves(this.tables, position, this.signal),
        ]);
        if (moves[0]?.margin !== margin)
            throw damaged(
                `${formatBoard(position)}/`,
                `its plies disagree about ${formatPosition(position)}`,
            );
        const perfect = moves.filter((move) => move.margin === margin);
        const indexes = perfect.map((move) => indexOf(play(position, move)));
        return perfect
            .filter((_, i) => indexes.indexOf(item(indexes, i)) === i)
            .map(({ row, col, number }) => ({ row, col, number }));
    }
}

/** The margins are equal, so what is highest for one player is highest for both. */
function highestScores(endings: Scores[]): Scores {
    return highest(endings, (scores) => scores.first);
}

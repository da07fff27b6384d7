// Perfect play of the matrix game. Tables hold margins alone; the final scores, and the best move
// that depends on them, come from following every perfect move to a full board.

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

/** Final scores by ply and index, since many orders of moves lead to one position. */
type Known = Cache<string, Scores>;

/** Every legal move with its margin, best margin first; equals stay in the order of `legalMoves`. */
export async function ratedMoves(tables: Tables, position: Position): Promise<RatedMove[]> {
    checkPosition(position);
    const mover = toMove(position);
    if (!mover) return [];
    const rate = async (move: Move) => ({
        ...move,
        margin: await tables.margin(play(position, move)),
    });
    const moves = await Promise.all(legalMoves(position).map(rate));
    return moves.sort((a, b) => marginFor(mover, b.margin - a.margin));
}

export function finalScores(tables: Tables, position: Position): Promise<Scores> {
    return scoresFrom(tables, position, new Cache());
}

/** Null on a full board. */
export async function bestMove(tables: Tables, position: Position): Promise<Move | null> {
    checkPosition(position);
    return toMove(position) ? chooseMove(tables, position, new Cache()) : null;
}

/** Best moves to the end of the game, and the scores there. */
export async function bestLine(tables: Tables, start: Position): Promise<Line> {
    checkPosition(start);
    const known: Known = new Cache();
    const moves: Move[] = [];
    let position = start;
    while (toMove(position)) {
        const move = await chooseMove(tables, position, known);
        moves.push(move);
        position = play(position, move);
    }
    return { moves, scores: scoresOf(position) };
}

async function chooseMove(tables: Tables, position: Position, known: Known): Promise<Move> {
    const moves = await perfectMoves(tables, position);
    // With no tie to break, the later plies need not be fetched.
    if (moves.length === 1) return item(moves, 0);
    const endings = await endingsOf(tables, position, moves, known);
    return item(moves, endings.indexOf(highestScores(endings)));
}

async function scoresFrom(tables: Tables, position: Position, known: Known): Promise<Scores> {
    return known.get(`${plyOf(position)}/${indexOf(position)}`, async () => {
        if (!toMove(position)) return scoresOf(position);
        const moves = await perfectMoves(tables, position);
        return highestScores(await endingsOf(tables, position, moves, known));
    });
}

function endingsOf(
    tables: Tables,
    position: Position,
    moves: Move[],
    known: Known,
): Promise<Scores[]> {
    return Promise.all(moves.map((move) => scoresFrom(tables, play(position, move), known)));
}

/** The margins are equal, so what is highest for one player is highest for both. */
function highestScores(endings: Scores[]): Scores {
    return highest(endings, (scores) => scores.first);
}

/** The moves that keep the margin. Of those that lead to the same index, only the first. */
async function perfectMoves(tables: Tables, position: Position): Promise<Move[]> {
    const [margin, moves] = await Promise.all([
        tables.margin(position),
        ratedMoves(tables, position),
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

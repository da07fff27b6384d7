// The reader's public face, for browsers and Node alike. docs/web.md is its manual.

export { canonical, canonicalOrder } from "./canonical.js";
export { type ErrorCode, MtbError } from "./errors.js";
export { type Game, formatGame, parseGame } from "./game.js";
export { type Header } from "./header.js";
export { httpFolder } from "./http.js";
export {
    type Line,
    type RatedMove,
    bestLine,
    bestMove,
    finalScores,
    ratedMoves,
} from "./matrix.js";
export { formatMove, formatPosition, parseBoard, parseMove, parsePosition } from "./notation.js";
export { type Level, chooseMove } from "./opponent.js";
export { type Board, type Move, type Player, type Position, type Scores } from "./position.js";
export { type Winner, legalMoves, play, plyOf, toMove } from "./position.js";
export { indexOf, plyCount } from "./indexing.js";
export { type HttpOptions } from "./request.js";
export { type Review, type ReviewedMove, review } from "./review.js";
export { type Folder, type Source, bytesSource } from "./source.js";
export { type Piles, type StoneAnswer, type StoneMove, playStones, solveStones } from "./stones.js";
export { Table } from "./table.js";
export { Tables, type TablesOptions } from "./tables.js";
export type { Search, SearchOptions } from "./search/search.js";

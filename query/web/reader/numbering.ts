// People number each move of a game or each pair, from the empty board or from the game's start.
// Numbers are the one sign that a move was left out, so all of them must fit one of those ways.

/** What stands before a move: "3." or "3)", or with dots "3...". */
export interface MoveNumber {
    readonly value: number;
    readonly hasDots: boolean;
}

/** Whether the move from that ply may have that number, or none. */
export type Way = (ply: number, number?: MoveNumber) => boolean;

/** For a game that starts at that ply. */
export function waysToNumber(start: number): Way[] {
    /** A number covers so many moves, and number 1 begins at ply `origin`. */
    const way =
        (moves: number, origin: number, dotsSecond: boolean): Way =>
        (ply, number) => {
            const begins = (ply - origin) % moves === 0;
            if (!number) return !begins && ply > start;
            return (
                number.value === Math.floor((ply - origin) / moves) + 1 &&
                (begins || number.hasDots) &&
                number.hasDots === (dotsSecond && ply % 2 === 1)
            );
        };
    return [
        (_, number) => !number,
        ...[0, start].flatMap((origin) => [way(1, origin, false), way(1, origin, true)]),
        way(2, 0, true),
        way(2, start - (start % 2), true),
        way(2, start, false),
    ];
}

// A game against the computer or a friend, on the terms that it started with. No margin shows until
// the board is full.

import { formatBoard } from "../../reader/notation.js";
import {
    type Move,
    type Position,
    play,
    scoresOf,
    toMove,
    unusedNumbers,
} from "../../reader/position.js";
import { useReply } from "../answer.js";
import { Button, Headline, Toolbar } from "../controls.js";
import { type Game, OPPONENTS, type State, type StateProps } from "../state.js";
import { type Timeline, advance, begin, current, past, restart } from "../timeline.js";
import {
    advanceToOwnTurn,
    isComputerChoosing,
    isComputerTurn,
    isComputerWaiting,
} from "../turns.js";
import { Board, chosenNumber, spentWords } from "./board.js";
import { favourite } from "./boards.js";
import { useMargin, whyHandicap } from "./handicap.js";
import { Card } from "./card.js";
import { advise } from "./coach.js";
import { chooseMove, describeOpponent } from "./opponent.js";
import { movesOf } from "./review.js";
import { Story, useStory } from "./story.js";
import { NAMES, describeMove, handicapWords, result, scoreWords } from "./words.js";

function showStory(): void {
    document.getElementById("story")?.focus();
}

export function Play(props: StateProps) {
    const { state, update, amend } = props;
    const { game } = state;
    const { matrix, handicap } = game;
    const position = current(matrix);
    const isOver = !toMove(position);
    const show = (moves: Timeline<Position>) => ({ game: { ...game, matrix: moves } });
    const onMove = (move: Move) =>
        update(show(advanceToOwnTurn(matrix, play(position, move), state)));

    const stuck = useReply(
        isComputerChoosing(state) ? JSON.stringify(game) : null,
        async (signal) => show(advance(matrix, play(position, await chooseMove(game, signal)))),
        amend,
    );
    const story = useStory(game, isOver);
    const start = current(restart(matrix));
    const even = useMargin(start, handicap !== 0 && !!favourite(start)).value;
    const why = whyHandicap(start, handicap === even);
    const advice = game.isCoached ? advise(past(matrix)) : undefined;
    const [onlyNumber, otherNumber] = unusedNumbers(position);
    const chosen = chosenNumber(position, state.number ?? (otherNumber ? undefined : onlyNumber));

    const offer = () => {
        if (advice && advice.followed < matrix.at && !isOver)
            return {
                label: "Undo that",
                action: () => update(show({ ...matrix, at: advice.followed })),
            };
        return story.hasStory && { label: "See the review", action: showStory };
    };
    return (
        <main class={game.isCoached ? "split coached" : "split"}>
            <Board
                line={game}
                chosen={chosen}
                onChoose={(number) => amend({ number })}
                onMove={isComputerTurn(state) ? undefined : onMove}
                plan={advice?.plan}
                losing={story.losing}
                headline={
                    <Headline
                        {...props}
                        title={title(state, stuck !== undefined)}
                        detail={
                            isOver
                                ? `${scoreWords(scoresOf(position))} ${handicapWords(handicap)} ${why}`
                                : (advice?.words ?? detail(state, chosen))
                        }
                        failure={stuck}
                        onResume={() => update(show({ ...matrix, positions: past(matrix) }))}
                        offer={offer()}
                    />
                }
            >
                <Toolbar state={state} timeline={matrix} onChange={(moves) => update(show(moves))}>
                    <Button action={() => update(show(restart(matrix)))}>Rematch</Button>
                    <Button action={() => amend({ open: "dialog" })}>New game</Button>
                </Toolbar>
            </Board>
            <div class="panels">
                {story.hasStory && (
                    <Story
                        {...story}
                        line={game}
                        update={update}
                        byCard={advice?.followed}
                        onRematch={(more) =>
                            update({
                                game: {
                                    ...game,
                                    matrix: begin(start),
                                    handicap: handicap + more,
                                    isCoached: false,
                                },
                            })
                        }
                    />
                )}
                <Card {...props} />
                {!isOver && <Terms game={game} why={why} />}
            </div>
        </main>
    );
}

function Terms({
    game: { matrix, opponent, side, handicap, isCoached },
    why,
}: {
    game: Game;
    why: string;
}) {
    const position = current(matrix);
    return (
        <section class="card" aria-label="This game">
            <p>
                Fill the board with 1 to {position.cells.length}. <b class="first">Rows</b> scores
                the sum of the row products, and <b class="second">Columns</b> the sum of the column
                products.
            </p>
            <p class="aside">
                {opponent !== "human" &&
                    `You play ${NAMES[side]} on ${formatBoard(position)}, against ${OPPONENTS[opponent]}. `}
                {isCoached
                    ? "Its first reply is at random, to show each case."
                    : describeOpponent(opponent, position)}{" "}
                {handicapWords(handicap)} {why}
            </p>
        </section>
    );
}

function title(state: State, isStuck: boolean): string {
    const { matrix, opponent, side, handicap } = state.game;
    const mover = toMove(current(matrix));
    if (!mover) return result(current(matrix), handicap, opponent === "human" ? undefined : side);
    if (opponent === "human") return `${NAMES[mover]} to move`;
    if (!isComputerTurn(state)) return `Your move, as ${NAMES[mover]}`;
    if (isComputerWaiting(state)) return "The computer waits";
    return isStuck ? "The computer cannot move" : "The computer is choosing…";
}

function detail(state: State, chosen: number | undefined): string {
    const { matrix } = state.game;
    const position = current(matrix);
    if (isComputerWaiting(state)) return "";
    const last = movesOf(past(matrix)).at(-1);
    const played = last ? `${NAMES[last.player]} played ${describeMove(last)}. ` : "";
    if (isComputerTurn(state)) return played;
    return (
        played +
        (spentWords(position, state.number) ??
            (chosen ? "Choose a cell." : "Choose a number, then a cell."))
    );
}

// A game against the computer or a friend, on the terms that it started with. No margin shows until
// the board is full.

import { formatBoard } from "../../reader/notation.js";
import { type Move, type Position, play, scoresOf } from "../../reader/position.js";
import { toMove, unusedNumbers, winnerOf } from "../../reader/position.js";
import { useReply } from "../answer.js";
import { Button, Headline, Toolbar } from "../controls.js";
import { EarlierGames, keptWords } from "../earlier-list.js";
import { type Game, OPPONENTS, type StateProps } from "../state.js";
import { type Timeline, advance, begin, current, past, startOf } from "../timeline.js";
import { isComputerTurn } from "../turns.js";
import { Board, chosenNumber, spentWords } from "./board.js";
import { favourite } from "./boards.js";
import { Card } from "./card.js";
import { advise } from "./coach.js";
import { useMargin, whyHandicap } from "./handicap.js";
import { computerMove, describeOpponent } from "./opponent.js";
import { Record } from "./record.js";
import { movesOf } from "./review.js";
import { Story, useStory } from "./story.js";
import { NAMES, describeMove, handicapWords, result, scoreWords } from "./words.js";

export function Play(props: StateProps) {
    const { state, update, amend } = props;
    const { game } = state;
    const { matrix, handicap, opponent, side } = game;
    const [start, position] = [startOf(matrix), current(matrix)];
    const [mover, isWaiting] = [toMove(position), isComputerTurn(state, matrix.at)];
    const show = (moves: Timeline<Position>) => update({ game: { ...game, matrix: moves } });
    const onMove = (move: Move) => show(advance(matrix, play(position, move)));
    const stuck = useReply(
        isWaiting ? JSON.stringify(game) : null,
        matrix,
        async (signal) => play(position, await computerMove(game, signal)),
        (moves) => amend({ game: { ...game, matrix: moves } }),
    );
    const story = useStory(game, !mover);
    const even = useMargin(start, handicap !== 0 && !!favourite(start)).value;
    const terms = `${handicapWords(handicap)} ${whyHandicap(start, handicap === even)}`;
    const advice = game.isCoached ? advise(past(matrix)) : undefined;
    const [onlyNumber, otherNumber] = unusedNumbers(position);
    const chosen = chosenNumber(position, state.number ?? (otherNumber ? undefined : onlyNumber));

    const scores = mover ? undefined : scoresOf(position);
    const hasWon =
        opponent !== "human" &&
        scores &&
        winnerOf(scores.first - scores.second - handicap) === side;

    const title = () => {
        if (!mover) return result(position, handicap, opponent === "human" ? undefined : side);
        if (opponent === "human") return `${NAMES[mover]} to move`;
        if (!isWaiting) return `Your move, as ${NAMES[mover]}`;
        return stuck ? "The computer cannot move" : "The computer is choosing…";
    };
    const detail = () => {
        if (scores) return scoreWords(scores, handicap);
        const last = movesOf(past(matrix)).at(-1);
        const played = last ? `${NAMES[last.player]} played ${describeMove(last)}. ` : "";
        const prompt =
            state.cell === undefined
                ? `Choose a ${chosen ? "" : "number and a "}cell.`
                : chosen
                  ? `Type another digit, or Enter for ${chosen}.`
                  : "Choose a number.";
        return (
            advice?.words ??
            played + (isWaiting ? "" : (spentWords(position, state.number) ?? prompt))
        );
    };
    const offer = () => {
        if (mover && advice && advice.followed < matrix.at)
            return { label: "Undo that", action: () => show({ ...matrix, at: advice.followed }) };
        if (advice?.followed === position.cells.length)
            return {
                label: "Play without the coach",
                action: () => update({ game: { ...game, matrix: begin(start), isCoached: false } }),
            };
        const action = () => document.getElementById("story")?.focus();
        return story.hasStory && { label: "See the review", action };
    };
    const rematch = (lead: number) =>
        update({ game: { ...game, matrix: begin(start), handicap: handicap + lead } });
    return (
        <main class={game.isCoached ? "split coached" : "split"}>
            <Board
                line={game}
                chosen={chosen}
                cell={state.cell}
                amend={amend}
                onMove={isWaiting ? undefined : onMove}
                plan={advice?.plan}
                losing={story.losing}
                headline={
                    <Headline
                        title={title()}
                        detail={detail()}
                        news={keptWords(state)}
                        failure={stuck}
                        offer={offer()}
                    />
                }
            >
                <Toolbar state={state} timeline={matrix} onChange={show}>
                    <Button action={() => rematch(0)}>Rematch</Button>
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
                        onRematch={advice || hasWon ? undefined : rematch}
                    />
                )}
                <EarlierGames {...props} />
                <Card {...props} />
                <Terms game={game} terms={terms} />
                <Record line={game} />
            </div>
        </main>
    );
}

function Terms({ game, terms }: { game: Game; terms: string }) {
    const board = current(game.matrix);
    return (
        <section class="card" aria-label="This game">
            <p>
                Fill the board with 1 to {board.cells.length}. <b class="first">Rows</b> scores the
                sum of the row products, and <b class="second">Columns</b> the sum of the column
                products.
            </p>
            <p class="aside">
                {game.opponent !== "human" &&
                    `You play ${NAMES[game.side]} on ${formatBoard(board)}, against ${OPPONENTS[game.opponent]}. `}
                {game.isCoached
                    ? "Its first reply is at random."
                    : describeOpponent(game.opponent, board)}{" "}
                {terms}
            </p>
        </section>
    );
}

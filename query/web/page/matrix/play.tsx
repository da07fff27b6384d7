// A game against the computer or a friend. No margin shows until the board is full.

import { formatPosition } from "../../reader/notation.js";
import { toMove, unusedNumbers } from "../../reader/position.js";
import { unhurried, useChange } from "../answer.js";
import { Choice, Notice } from "../controls.js";
import { OPPONENTS, SIDES, type State, type StateProps } from "../state.js";
import { current, past } from "../timeline.js";
import { isComputerChoosing, isComputerTurn, isComputerWaiting } from "../turns.js";
import { Board, chosenNumber, playing } from "./board.js";
import { chooseMove, slackOf } from "./opponent.js";
import { movesOf } from "./review.js";
import { BoardChoice, Handicap } from "./setup.js";
import { Story, useStory } from "./story.js";
import { NAMES, describeMove, result, totals } from "./words.js";

export function Play(props: StateProps) {
    const { state, update, amend } = props;
    const { matrix, opponent, side } = state;
    const position = current(matrix);
    const slack = slackOf(opponent, position);
    const failure = useChange(
        isComputerChoosing(state)
            ? `${slack} ${matrix.positions.map(formatPosition).join()}`
            : null,
        async (signal) => playing(state, await unhurried(chooseMove(position, slack, signal))),
        amend,
    );
    const story = useStory(state, !toMove(position));
    const chosen = chosenNumber(state, unusedNumbers(position)[0]);

    return (
        <main class="split">
            <Board {...props} chosen={chosen} losing={story.losing}>
                <strong>{headline(state, failure !== undefined)}</strong> {detail(state, chosen)}
            </Board>
            <div class="panels">
                <Notice failure={failure ?? story.failure} />
                {toMove(position) && (
                    <p class="card intro">
                        Fill the board with 1 to {position.cells.length}. <b class="first">Rows</b>{" "}
                        scores the sum of the row products, and <b class="second">Columns</b> the
                        sum of the column products.
                    </p>
                )}
                <Story {...props} steps={story.steps} />
                <section class="card" aria-label="Settings">
                    <BoardChoice {...props} />
                    <Choice
                        label="Opponent"
                        options={OPPONENTS}
                        value={opponent}
                        onChange={(opponent) =>
                            update({ opponent, paused: !isComputerChoosing(state) })
                        }
                    />
                    <p class="aside">
                        {opponent === "human"
                            ? "Two people take turns on this screen."
                            : slack
                              ? `Gives away up to ${slack} points a move.`
                              : "Never gives away a point."}
                    </p>
                    {opponent !== "human" && (
                        <Choice
                            label="You play"
                            options={SIDES}
                            value={side}
                            onChange={(side) => update({ side, paused: true })}
                        />
                    )}
                    <Handicap {...props} />
                </section>
            </div>
        </main>
    );
}

function headline(state: State, isStuck: boolean): string {
    const position = current(state.matrix);
    const mover = toMove(position);
    if (!mover) return result(position, state.handicap, state.playedAs);
    if (state.opponent === "human") return `${NAMES[mover]} to move`;
    if (!isComputerTurn(state)) return `Your move, as ${NAMES[mover]}`;
    if (isComputerWaiting(state)) return "The computer waits";
    return isStuck ? "The computer cannot move" : "The computer is choosing…";
}

function detail(state: State, chosen: number | undefined): string {
    const position = current(state.matrix);
    if (!toMove(position)) return totals(position, state.handicap);
    const last = movesOf(past(state.matrix)).at(-1);
    if (!last) return isComputerTurn(state) ? "" : "Choose a number, then a cell.";
    return `${NAMES[last.player]} played ${describeMove(last)}.${chosen ? "" : " Choose another."}`;
}

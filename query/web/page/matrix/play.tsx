// A game against the computer or a friend. No margin shows until the board is full.

import { item } from "../../reader/lists.js";
import { formatPosition } from "../../reader/notation.js";
import { play, toMove } from "../../reader/position.js";
import { useComputer } from "../answer.js";
import { Choice, Notice } from "../controls.js";
import { OPPONENTS, SIDES, type State, type StateProps } from "../state.js";
import { tables } from "../tables.js";
import { advance, current, past } from "../timeline.js";
import { Board } from "./board.js";
import { Handicap } from "./handicap.js";
import { SLACK, chooseMove } from "./opponent.js";
import { movesOf } from "./review.js";
import { Story } from "./story.js";
import { NAMES, describeMove, result } from "./words.js";

export function Play(props: StateProps) {
    const { state, update } = props;
    const { matrix, opponent, side } = state;
    const position = current(matrix);
    const isComputerTurn = (step: number) => {
        const mover = toMove(item(matrix.positions, step));
        return opponent !== "human" && mover !== null && mover !== side;
    };
    const slack = opponent === "human" ? 0 : SLACK[opponent];
    const failure = useComputer(
        isComputerTurn(matrix.at) ? `${opponent} ${formatPosition(position)}` : null,
        () => chooseMove(tables, position, slack),
        (move) => update({ matrix: advance(matrix, play(position, move)) }),
    );

    return (
        <main class="split">
            <Board {...props} isComputerTurn={isComputerTurn}>
                <Status {...state} isStuck={failure !== undefined} />
            </Board>
            <div class="panels">
                <Notice failure={failure} />
                {toMove(position) ? (
                    <p class="card intro">
                        Fill the board with 1 to 9. <b class="first">Rows</b> scores the sum of the
                        row products, and <b class="second">Columns</b> the sum of the column
                        products.
                    </p>
                ) : (
                    <Story {...props} />
                )}
                <section class="card" aria-label="Settings">
                    <Choice
                        label="Opponent"
                        options={OPPONENTS}
                        value={opponent}
                        onChange={(opponent) => update({ opponent })}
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
                            onChange={(side) => update({ side })}
                        />
                    )}
                    <Handicap {...props} />
                </section>
            </div>
        </main>
    );
}

function Status({ matrix, opponent, side, handicap, isStuck }: State & { isStuck: boolean }) {
    const position = current(matrix);
    const mover = toMove(position);
    const last = movesOf(past(matrix)).at(-1);
    let headline = result(position, handicap);
    if (mover && opponent === "human") headline = `${NAMES[mover]} to move`;
    else if (mover === side) headline = `Your move, as ${NAMES[side]}`;
    else if (mover) headline = isStuck ? "The computer cannot move" : "The computer is choosing…";
    return (
        <>
            <strong>{headline}</strong>{" "}
            {last
                ? `${NAMES[last.player]} played ${describeMove(last)}.`
                : mover && "Choose a number, then a cell."}
        </>
    );
}

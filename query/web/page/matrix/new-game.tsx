// The terms of a game. From Play it starts on an empty board, and from Explore on the position there.

import { useState } from "preact/hooks";
import { type Position, emptyPosition, plyOf, toMove } from "../../reader/position.js";
import { Choice, Dialog } from "../dialog.js";
import { type Line, OPPONENTS, SIDES, type StateProps, studyOf } from "../state.js";
import { begin, current, restart } from "../timeline.js";
import { BoardChoice } from "./board-choice.js";
import { favourite } from "./boards.js";
import { EVEN, HandicapField, useHandicap } from "./handicap.js";
import { describeOpponent } from "./opponent.js";
import { grouped } from "./words.js";

/** An oblong board starts even. */
function usualHandicap(empty: Position) {
    return favourite(empty) ? EVEN : "0";
}

/** A handicap that was for some later position does not carry over to the empty board. */
function nextHandicap({ matrix, handicap }: Line) {
    const start = current(restart(matrix));
    return plyOf(start) === 0 ? grouped(handicap) : usualHandicap(start);
}

export function NewGame(props: StateProps) {
    const { view, game } = props.state;
    const here = view === "explore" ? studyOf(props.state) : undefined;
    const [start, setStart] = useState(
        here ? current(here.matrix) : emptyPosition(current(game.matrix)),
    );
    const [opponent, setOpponent] = useState(game.opponent);
    const [side, setSide] = useState((here && toMove(start)) ?? game.side);
    const handicap = useHandicap(start, here ? grouped(here.handicap) : nextHandicap(game));
    const change =
        handicap.value === undefined
            ? undefined
            : {
                  game: {
                      matrix: begin(start),
                      handicap: handicap.value,
                      opponent,
                      side,
                      isCoached: false,
                  },
              };
    const chooseBoard = (empty: Position) => {
        setStart(empty);
        handicap.setWish(usualHandicap(empty));
    };
    return (
        <Dialog
            {...props}
            title={here ? "Play from here" : "New game"}
            submit="Start"
            change={change}
        >
            {!here && <BoardChoice board={start} onChange={chooseBoard} />}
            <Choice label="Opponent" options={OPPONENTS} value={opponent} onChange={setOpponent} />
            <p class="aside">{describeOpponent(opponent, start)}</p>
            <div inert={opponent === "human"}>
                <Choice label="You play" options={SIDES} value={side} onChange={setSide} />
            </div>
            <HandicapField handicap={handicap} />
        </Dialog>
    );
}

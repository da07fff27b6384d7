// The terms of a game. From Play it starts on an empty board, and from Explore on the position there.

import { useState } from "preact/hooks";
import { formatPosition } from "../../reader/notation.js";
import { emptyPosition, toMove } from "../../reader/position.js";
import { Choice, Dialog } from "../dialog.js";
import { OPPONENTS, SIDES, type StateProps, studyOf } from "../state.js";
import { begin, current, startOf } from "../timeline.js";
import { BoardChoice } from "./board-choice.js";
import { favourite } from "./boards.js";
import { EVEN, HandicapField, type Wish, useHandicap, whyHandicap } from "./handicap.js";
import { describeOpponent } from "./opponent.js";
import { grouped } from "./words.js";

export function NewGame(props: StateProps) {
    const { view, game } = props.state;
    const here = view === "explore" ? studyOf(props.state) : undefined;
    const [start, setStart] = useState(
        here ? current(here.matrix) : emptyPosition(current(game.matrix)),
    );
    const [opponent, setOpponent] = useState(game.opponent);
    const firstSide = (here && toMove(start)) ?? game.side;
    const [side, setSide] = useState(firstSide);
    // A handicap carries over only to the same start and side. Otherwise an oblong board starts even.
    const isSame =
        game.handicap !== 0 && formatPosition(startOf(game.matrix)) === formatPosition(start);
    const carried = side === firstSide ? (here ?? (isSame ? game : undefined)) : undefined;
    const [asked, setWish] = useState<Wish>();
    const wish = asked ?? (carried ? grouped(carried.handicap) : favourite(start) ? EVEN : "0");
    const handicap = useHandicap(start, wish);
    const terms = { matrix: begin(start), opponent, side, isCoached: false };
    return (
        <Dialog
            {...props}
            title={here ? "Play from here" : "New game"}
            change={
                handicap.value === undefined
                    ? undefined
                    : { game: { ...terms, handicap: handicap.value } }
            }
            isWaiting={wish === EVEN && handicap.value === undefined}
            failure={handicap.failure}
        >
            {!here && <BoardChoice board={start} onChange={setStart} />}
            <Choice label="Opponent" options={OPPONENTS} value={opponent} onChange={setOpponent} />
            <p class="aside">{describeOpponent(opponent, start)}</p>
            <div inert={opponent === "human"}>
                <Choice label="You play" options={SIDES} value={side} onChange={setSide} />
            </div>
            <HandicapField handicap={handicap} onWish={setWish} />
            <p class="aside">{whyHandicap(start, wish === EVEN && handicap.text !== "")}</p>
        </Dialog>
    );
}

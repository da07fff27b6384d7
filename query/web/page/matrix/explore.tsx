// Every margin in view, with the visitor moving for both sides. Each part shows as it is found.

import { useLayoutEffect, useState } from "preact/hooks";
import { range } from "../../reader/lists.js";
import { type Line as BestMoves, bestLine, bestMove } from "../../reader/matrix.js";
import { formatMove, formatPosition } from "../../reader/notation.js";
import { type Move, type Position, play, plyOf, scoresOf } from "../../reader/position.js";
import { toMove, unusedNumbers } from "../../reader/position.js";
import { useAnswer } from "../answer.js";
import { Button, Headline, Toolbar } from "../controls.js";
import { EarlierGames, keptWords } from "../earlier-list.js";
import { revealGame, showGame } from "../focus.js";
import { NO_GESTURE, type StateProps, studyOf } from "../state.js";
import { hasStoredMoves, tables } from "../tables.js";
import { type Timeline, advance, current } from "../timeline.js";
import { Board, chosenNumber, spentWords } from "./board.js";
import { EVEN, HandicapField, type Wish, useHandicap, useMargin } from "./handicap.js";
import { useRatings } from "./ratings.js";
import { Record } from "./record.js";
import { Story, useStory } from "./story.js";
import { NAMES, WAITING, grouped, handicapWords, outcome, result, scoreWords } from "./words.js";

export function Explore(props: StateProps) {
    const { state, update, amend } = props;
    const study = studyOf(state);
    const { matrix, handicap } = study;
    const position = current(matrix);
    const mover = toMove(position);
    const question = mover && formatPosition(position);
    const show = (moves: Timeline<Position>) => update({ study: { matrix: moves, handicap } });
    const after = (moves: readonly Move[]) =>
        moves.reduce((line, move) => advance(line, play(current(line), move)), matrix);

    const setUp = () => {
        amend({ ...NO_GESTURE, open: undefined, draft: position });
        showGame(".cell");
    };
    /** On a phone the best line lies far below the board, so Redo takes over from it. */
    const follow = (moves: readonly Move[], count: number) => {
        show({ ...after(moves), at: matrix.at + count });
        revealGame();
    };

    const margin = useMargin(position, !!mover);
    // These two come after the margin, so that they find it known and do not search for it too.
    const later = margin.value === undefined ? null : question;
    const best = useAnswer(later, (signal) => bestMove(tables, position, signal));
    const line = useAnswer(best.value ? later : null, (signal) =>
        bestLine(tables, position, signal),
    );
    const ratings = useRatings(
        position,
        chosenNumber(position, state.number ?? best.value?.number),
    );
    // Stored margins show at once, though the tie-break for the best move may need a search.
    const suggested = hasStoredMoves(position) ? ratings.value?.[0] : best.value;
    const chosen = chosenNumber(position, state.number ?? suggested?.number);
    const story = useStory(study, true);

    const failure = [margin, ratings, best, line].find((part) => part.failure)?.failure;
    const hints = ratings.value?.map((move) => ({
        ...move,
        margin: move.margin - handicap,
        isPerfect: move.margin === margin.value,
    }));
    const isWorking = !failure && (hints?.length ?? 0) < unusedNumbers(position).length ** 2;
    const standing = !mover
        ? scoreWords(scoresOf(position), handicap)
        : (spentWords(position, state.number) ??
          (margin.value === undefined
              ? WAITING
              : `${outcome(margin.value - handicap)} with perfect play.`));

    return (
        <main class="split" aria-busy={isWorking}>
            <Board
                line={study}
                chosen={chosen}
                cell={chosen ? undefined : state.cell}
                amend={amend}
                onMove={(move) => show(after([move]))}
                hints={hints}
                losing={story.losing}
                headline={
                    <Headline
                        title={mover ? `${NAMES[mover]} to move` : result(position, handicap)}
                        detail={mover ? `${standing} ${handicapWords(handicap)}` : standing}
                        news={keptWords(state)}
                        failure={failure}
                    />
                }
            >
                <Toolbar state={state} timeline={matrix} onChange={show}>
                    <Button action={setUp}>Set up</Button>
                    <Button action={!!mover && (() => amend({ open: "dialog" }))}>
                        Play from here
                    </Button>
                </Toolbar>
            </Board>
            <div class="panels">
                {!failure && (
                    <BestLine
                        position={position}
                        handicap={handicap}
                        line={line.value}
                        onPlay={follow}
                    />
                )}
                <Settings {...props} />
                {story.hasStory && !failure && <Story {...story} line={study} update={update} />}
                <EarlierGames {...props} />
                <Record line={study} />
            </div>
        </main>
    );
}

/** Every move has its place before it is known, so the first button stays under the finger, and keeps the focus. */
function BestLine(props: {
    position: Position;
    handicap: number;
    line?: BestMoves;
    onPlay: (moves: readonly Move[], count: number) => void;
}) {
    const { position, handicap, line, onPlay } = props;
    const ply = plyOf(position);
    const left = position.cells.length - ply;
    return (
        <section class="card" aria-label="Best line">
            <h2>Best line</h2>
            <div class="chips line">
                {range(left).map((i) => {
                    const move = line?.moves[i];
                    const player = (ply + i) % 2 ? "second" : "first";
                    return (
                        <Button
                            key={i}
                            title="Play the line up to this move. Redo goes on along it."
                            action={line && (() => onPlay(line.moves, i + 1))}
                        >
                            <code class={player}>{move ? formatMove(move) : "…"}</code>{" "}
                            <small>{NAMES[player]}</small>
                        </Button>
                    );
                })}
            </div>
            <p>
                {left === 0
                    ? "The board is full."
                    : line
                      ? `Final scores: ${scoreWords(line.scores, handicap)}`
                      : WAITING}
            </p>
        </section>
    );
}

function Settings({ state, update }: StateProps) {
    const study = studyOf(state);
    const position = current(study.matrix);
    const [wish, setWish] = useState<Wish>(grouped(study.handicap));
    const handicap = useHandicap(position, wish);
    const commit = () => {
        if (handicap.value !== undefined)
            update({
                study: { matrix: study.matrix, handicap: handicap.value },
                number: state.number,
            });
    };
    // Any step ends a wish for an even handicap, so that it cannot land on another position.
    useLayoutEffect(() => setWish(grouped(study.handicap)), [study]);
    useLayoutEffect(() => {
        if (wish === EVEN) commit();
    }, [wish, handicap.value]);
    return (
        <section class="card" aria-label="Settings">
            <p class="aside">
                A cell shows the margin after playing the chosen number there:{" "}
                <b class="first">plus for Rows</b>, <b class="second">minus for Columns</b>. Under
                each number is the best that it can do. A star marks a perfect move, and each number
                that has one.
            </p>
            <HandicapField handicap={handicap} onWish={setWish} onCommit={commit} />
        </section>
    );
}

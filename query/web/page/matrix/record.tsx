// The game on the board, as text that every front end of mtb reads.

import { useState } from "preact/hooks";
import { formatGame } from "../../reader/game.js";
import { Button } from "../controls.js";
import { type Line } from "../state.js";
import { past } from "../timeline.js";
import { gameOf } from "./review.js";

export function Record({ line }: { line: Line }) {
    const record = formatGame(gameOf(past(line.matrix), line.handicap));
    const [last, setLast] = useState<{ record: string; note: string }>();
    const copy = async () => {
        try {
            await navigator.clipboard.writeText(record);
            setLast({ record, note: "Copied. To open it again, paste it into Explore’s Set up." });
        } catch {
            setLast({
                record,
                note: "This browser would not copy it. Select it, and copy it yourself.",
            });
        }
    };
    return (
        <section class="card record" aria-label="Record">
            <code>{record}</code>
            <Button action={() => void copy()}>Copy game</Button>
            <p class="aside" aria-live="polite">
                {last?.record === record && last.note}
            </p>
        </section>
    );
}

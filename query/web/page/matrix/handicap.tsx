// Points for the second player. The even handicap is the margin of the game's first position.

import { useState } from "preact/hooks";
import { item } from "../../reader/lists.js";
import { messageOf } from "../answer.js";
import { Button, Field, Notice } from "../controls.js";
import { parseHandicap } from "../fields.js";
import { type StateProps } from "../state.js";
import { tables } from "../tables.js";

export function Handicap({ state, update }: StateProps) {
    const [message, setMessage] = useState("");
    const makeEven = () => {
        setMessage("");
        tables.margin(item(state.matrix.positions, 0)).then(
            (handicap) => update({ handicap }),
            (error: unknown) => setMessage(messageOf(error)),
        );
    };
    return (
        <>
            <Field
                label="Handicap: points for Columns"
                value={String(state.handicap)}
                onCommit={(text) => update({ handicap: parseHandicap(text || "0") })}
            >
                <Button action={makeEven}>Make it even</Button>
            </Field>
            {message && <Notice failure={{ message, retry: makeEven }} />}
        </>
    );
}

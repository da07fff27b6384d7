// The terms of a stone game.

import { useState } from "preact/hooks";
import { range } from "../../reader/lists.js";
import { type Piles } from "../../reader/stones.js";
import { Button, Field } from "../controls.js";
import { Choice, Dialog } from "../dialog.js";
import { attempt, parsePiles } from "../fields.js";
import { grouped } from "../matrix/words.js";
import { STONE_TURNS, type StateProps, stoneGame } from "../state.js";

function randomPiles(): Piles {
    const below = (limit: number) => Math.floor(Math.random() * limit);
    return [1 + below(2), ...range(3 + below(4)).map(() => below(4))];
}

export function NewStones(props: StateProps) {
    const [text, setText] = useState(props.state.stones.start.join(" "));
    const [turns, setTurns] = useState(props.state.stones.turns);
    const { value: piles, refusal } = attempt(() => parsePiles(text));
    const reading = `${piles?.length === 1 ? "1 pile" : `${piles?.length ?? 0} piles`}: ${piles?.map(grouped).join(" · ") ?? ""}`;
    return (
        <Dialog {...props} title="New game" change={piles && { stones: stoneGame(piles, turns) }}>
            <Choice label="Turns" options={STONE_TURNS} value={turns} onChange={setTurns} />
            <Field
                label="Sizes of the piles"
                text={text}
                reading={reading}
                refusal={refusal}
                onInput={setText}
            >
                <Button action={() => setText(randomPiles().join(" "))}>Random</Button>
            </Field>
        </Dialog>
    );
}

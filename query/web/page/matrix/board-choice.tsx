// The list of boards, for the dialogs.

import { item } from "../../reader/lists.js";
import { formatBoard } from "../../reader/notation.js";
import { type Board, type Position, emptyPosition } from "../../reader/position.js";
import { BOARD_GROUPS } from "./boards.js";

/** A choice is known by its place, since a translation may change its text. */
const LISTED = Object.values(BOARD_GROUPS).flat();

export function BoardChoice({
    board,
    onChange,
}: {
    board: Board;
    onChange: (empty: Position) => void;
}) {
    return (
        <label class="field">
            <span>Board</span>
            <select
                onChange={({ currentTarget }) =>
                    onChange(emptyPosition(item(LISTED, currentTarget.selectedIndex)))
                }
            >
                {Object.entries(BOARD_GROUPS).map(([label, boards]) => (
                    <optgroup key={label} label={label}>
                        {boards.map(formatBoard).map((name) => (
                            <option key={name} selected={name === formatBoard(board)}>
                                {name}
                            </option>
                        ))}
                    </optgroup>
                ))}
            </select>
        </label>
    );
}

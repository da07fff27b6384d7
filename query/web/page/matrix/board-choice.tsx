// The list of boards, for the dialogs.

import { formatBoard, parsePosition } from "../../reader/notation.js";
import { type Board, type Position } from "../../reader/position.js";
import { BOARD_GROUPS } from "./boards.js";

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
                value={formatBoard(board)}
                onChange={(event) => onChange(parsePosition(event.currentTarget.value))}
            >
                {Object.entries(BOARD_GROUPS).map(([label, boards]) => (
                    <optgroup key={label} label={label}>
                        {boards.map(formatBoard).map((name) => (
                            <option key={name}>{name}</option>
                        ))}
                    </optgroup>
                ))}
            </select>
        </label>
    );
}

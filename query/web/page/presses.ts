// The second half of a double tap must not act on something that the first half brought under the
// pointer. So a press that is soon after the last, and close to it, counts only if its control was
// in that place then, and meant the same.

const DOUBLE_TAP = { ms: 500, pixels: 40 };
const CONTROLS = "a, button, input, select, summary, textarea";

/** A control whose words can mislead says in its `value` what it does. */
function meaningOf(control: Element): string {
    return control.getAttribute("value") ?? control.ariaLabel ?? control.textContent;
}

function controlsInReach() {
    const controls = (document.querySelector("dialog[open]") ?? document).querySelectorAll(
        CONTROLS,
    );
    return new Map(
        Array.from(controls, (each) => [
            each,
            [meaningOf(each), each.getBoundingClientRect()] as const,
        ]),
    );
}

export function guardPresses(): void {
    let last: { press: MouseEvent; controls: ReturnType<typeof controlsInReach> } | undefined;
    const isAccident = ({ target, timeStamp, x, y }: MouseEvent) => {
        const control = (target as Element).closest(CONTROLS);
        if (!last || !control || timeStamp - last.press.timeStamp > DOUBLE_TAP.ms) return false;
        if (Math.hypot(x - last.press.x, y - last.press.y) > DOUBLE_TAP.pixels) return false;
        const [meaning, box] = last.controls.get(control) ?? [];
        const wasHere =
            box && x >= box.left - 1 && x <= box.right && y >= box.top - 1 && y <= box.bottom;
        return !wasHere || meaning !== meaningOf(control);
    };
    const guard = (press: MouseEvent) => {
        if (press.detail === 0) return; // from the keyboard
        if (isAccident(press)) {
            press.stopPropagation();
            press.preventDefault();
        } else if (press.type === "click") last = { press, controls: controlsInReach() };
    };
    // A list opens, and a field takes the focus, before the click.
    addEventListener("mousedown", guard, true);
    addEventListener("click", guard, true);
}

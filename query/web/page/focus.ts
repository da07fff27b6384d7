// Keeps the keyboard's place, and the eye's, as the page redraws.

import { useLayoutEffect, useRef } from "preact/hooks";

const game = () => document.querySelector<HTMLElement>("[aria-label=Game]");

/** When the control that has the focus goes away, the game takes it. */
export function keepFocus(root: HTMLElement): void {
    let focused: Element | null = null;
    root.addEventListener("focusin", () => (focused = document.activeElement));
    new MutationObserver(() => {
        if (focused?.isConnected === false && document.activeElement === document.body)
            game()?.focus({ preventScroll: true });
    }).observe(root, { childList: true, subtree: true });
}

/** Listens to the whole window while the component is on show. */
export function useListener<Kind extends keyof WindowEventMap>(
    kind: Kind,
    listen: (event: WindowEventMap[Kind]) => unknown,
): void {
    // One listener throughout: one that was replaced during an event would miss that event.
    const latest = useRef(listen);
    latest.current = listen;
    useLayoutEffect(() => {
        const pass = (event: WindowEventMap[Kind]) => latest.current(event);
        addEventListener(kind, pass);
        return () => removeEventListener(kind, pass);
    }, [kind]);
}

const DOUBLE_TAP = { ms: 500, pixels: 40 };
let lastPress: MouseEvent | undefined;
addEventListener("pointerup", (event) => (lastPress = event), true);
addEventListener("keydown", () => (lastPress = undefined), true);

/**
 * After a press that replaces the screen. If that was the first half of a double tap, the second
 * would land on whatever has come under it, so it is dropped.
 */
export function showGame(): void {
    const press = lastPress;
    const dropEcho = (event: MouseEvent) => {
        if (!press || event.detail === 0 || event.timeStamp - press.timeStamp > DOUBLE_TAP.ms)
            return;
        if (Math.hypot(event.x - press.x, event.y - press.y) > DOUBLE_TAP.pixels) return;
        event.stopPropagation();
        event.preventDefault();
    };
    addEventListener("click", dropEcho, {
        capture: true,
        signal: AbortSignal.timeout(2 * DOUBLE_TAP.ms),
    });
    requestAnimationFrame(() => {
        game()?.focus({ preventScroll: true });
        game()?.scrollIntoView({ block: "nearest" });
    });
}

// Keeps the keyboard's place, and the eye's, as the page redraws.

import { useLayoutEffect, useRef } from "preact/hooks";

const game = (part = "") => document.querySelector<HTMLElement>(`#game ${part}`);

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

/** Scrolls back to the top of the game, if the headline now covers that. */
export function revealGame(): void {
    if ((game()?.getBoundingClientRect().top ?? 0) < 0) game()?.scrollIntoView();
}

/** After a press that replaces the screen. The game takes the focus, or else that part of it. */
export function showGame(part = ""): void {
    requestAnimationFrame(() => {
        game(part)?.focus({ preventScroll: true });
        game()?.scrollIntoView({ block: "nearest" });
        revealGame();
    });
}

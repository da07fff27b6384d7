// Keeps the keyboard's place, and the eye's, as the page redraws.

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

/** After a jump from further down a narrow screen. */
export function showGame(): void {
    requestAnimationFrame(() => game()?.scrollIntoView({ block: "nearest" }));
}

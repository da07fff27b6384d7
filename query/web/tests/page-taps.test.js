// Random taps, double taps, keys, Backs and reloads on a phone. After each, nothing has been lost,
// and nothing was pressed that the visitor could not have meant.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, later, visit, withOwnClock, withQuickComputer } from "./support/browser.js";
import { seeded } from "./support/sample.js";

const KEYS = ["1", "2", "5", "Enter", "Escape", "Delete", "ArrowRight"];
const GROUPS = [
    ".tray button, .pile",
    ".cell, .pile",
    ".toolbar button",
    ".toolbar button",
    ".chips button, .headline button",
    "nav > *",
];

/** The computer's pause is skipped, its dice are fixed, and each press that gets through is noted. */
async function prepare(page) {
    await withOwnClock(page);
    await withQuickComputer(page);
    await page.addInitScript(() => {
        window.pressed = [];
        const note = ({ target }) => {
            const control = target.closest("button, a, input");
            if (control)
                window.pressed.push(control.ariaLabel ?? control.textContent.split(" ")[0]);
        };
        document.addEventListener("click", note, true);
    });
}

/** Waits for the computer and the history, and then reads each view's game from the address. */
async function look(page) {
    await page.waitForFunction(() => {
        const text = document.querySelector("[role=status]")?.textContent;
        const hasDialog = document.querySelector("dialog[open]") !== null;
        return (
            text &&
            !/is choosing|computer to move/.test(text) &&
            hasDialog === (history.state?.open === "dialog")
        );
    });
    return page.evaluate(() => {
        const link = new URLSearchParams(location.search);
        const view = document.querySelector("[aria-current=true]").textContent;
        const line = (prefix) => link.has(`${prefix}position`) && prefix;
        const game = (view === "Explore" && line("game-")) || "";
        const study = (view !== "Explore" && line("explore-")) || "";
        const count = (name, by = ",") => link.get(name)?.split(by).length ?? 0;
        const [played, moved] = [count(`${game}played`, ""), count("moved")];
        const title = document.querySelector("[role=status] strong").textContent;
        return {
            view,
            link: location.search,
            explored: link.get(`${study}position`),
            moves: { Play: played + count(`${game}next`), Stones: moved + count("undone") }[view],
            isUnderWay: /move/.test(title) && { Play: played, Stones: moved }[view] > 1,
            isKept: document.querySelector(".headline em") !== null,
            earlier: document.querySelectorAll(".earlier button").length,
            isCovered: Boolean(history.state?.open),
            canGoBack: navigation.canGoBack,
            pressed: window.pressed.splice(0),
        };
    });
}

/** Scrolls to a control, and gives its middle. */
function aim(page, group, roll) {
    return page.evaluate(
        ([selector, index]) => {
            const able = [
                ...document.querySelectorAll(
                    document.querySelector("dialog") ? "dialog button" : selector,
                ),
            ].filter((each) => each.ariaDisabled !== "true");
            const control = able[index % able.length] ?? document.querySelector("h1");
            control.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = control.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        },
        [group, roll],
    );
}

const seen = new Set();

for (const [seed, width, height, link] of [
    [1, 390, 720, "?position=2x4&after=r1c1=5&after=r2c2=1&opponent=human&view=play"],
    [2, 320, 640, "?position=000/000/005&after=r1c1=1"],
    [3, 360, 560, "?stones=3+1+2+0&moved=0.1.2,0.2.2"],
]) {
    test(`a random visit on a phone loses nothing (seed ${seed})`, async (t) => {
        const { page } = await visit(t, link, {
            prepare,
            device: { ...PHONE, viewport: { width, height } },
        });
        const [below, log] = [seeded(seed * 104729), []];
        let before = await look(page);
        for (let step = 0; step < 120; step++) {
            const usual = [
                "tap",
                "tap",
                "tap",
                "double tap",
                "double tap",
                "key",
                "reload",
                "back",
            ][below(8)];
            const act = usual === "back" && !before.canGoBack ? "tap" : usual;
            await later(page);
            if (act === "back") await page.goBack();
            else if (act === "reload") await page.reload();
            else if (act === "key") await page.keyboard.press(KEYS[below(KEYS.length)]);
            else {
                const point = await aim(page, GROUPS[below(GROUPS.length)], below(1000));
                await page.touchscreen.tap(...point);
                if (act === "double tap") await page.touchscreen.tap(...point);
            }
            const now = await look(page);
            log.push(`${act} ${now.pressed}`);
            const check = (rule, applies, holds) => {
                if (applies) seen.add(rule);
                assert.ok(
                    !applies || holds,
                    `${rule}: ${log.slice(-12).join(" | ")}\n${before.link}\n${now.link}`,
                );
            };
            const isSameView = now.view === before.view;
            check("one control a double tap", act === "double tap", new Set(now.pressed).size <= 1);
            check(
                "a reload changes nothing",
                act === "reload",
                now.link === before.link && now.isCovered === before.isCovered,
            );
            check(
                "Back only closes",
                act === "back" && before.isCovered,
                now.link === before.link && !now.isCovered,
            );
            check(
                "a way back",
                act !== "double tap" && isSameView && before.isUnderWay && now.moves < 2,
                now.isKept && now.earlier > 0,
            );
            check(
                "Explore's board stays",
                before.view === "Explore" &&
                    /^(Play|Stones)$/.test(now.pressed[0]) &&
                    !isSameView &&
                    now.explored,
                now.explored === before.explored,
            );
            before = now;
        }
    });
}

test("those visits came to every rule", () => assert.equal(seen.size, 5, [...seen].join(", ")));

// Back, Forward and reload never change or lose what the screen shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, linkField, playMove, settled, status, visit } from "./support/browser.js";
import { seeded } from "./support/sample.js";

/** All that a visitor can see: the text, and the state of every control. */
async function screen(page) {
    await settled(page);
    return page.evaluate(() => {
        const app = document.getElementById("app");
        const controls = Array.from(app.querySelectorAll("button, input, select, svg"), (each) =>
            [
                each.ariaLabel,
                each.ariaPressed,
                each.ariaDisabled,
                each.ariaCurrent,
                each.checked,
                each.value,
            ].join(),
        );
        return `${app.textContent}\n${controls.join("\n")}`;
    });
}

/** Presses one of the controls that can act, in a group that is chosen first. */
function actAtRandom(page, below) {
    return page.evaluate(
        ([groupRoll, roll]) => {
            const groups = [
                ".cell, .pile",
                ".cell, .pile",
                ".cell, .pile",
                ".tray button",
                ".chips button",
                ".toolbar button",
                "nav > *",
                "[type=radio]",
                ".field button, option",
            ]
                .map((group) =>
                    [...document.querySelectorAll(group)].filter(
                        (each) =>
                            each.ariaDisabled !== "true" &&
                            (each.tagName !== "OPTION" || /^(2x3|3x2|3x3|2x5)$/.test(each.value)),
                    ),
                )
                .filter((group) => group.length > 0);
            const group = groups[groupRoll % groups.length];
            const control = group[roll % group.length];
            const select = control.closest("select");
            if (select) {
                select.value = control.value;
                select.dispatchEvent(new Event("change"));
            } else control.click();
            return control.ariaLabel ?? control.textContent;
        },
        [below(1000), below(1000)],
    );
}

for (const seed of [1, 2, 3]) {
    test(`every step of a random visit comes back as it was (seed ${seed})`, async (t) => {
        // The computer's pause is skipped, and its dice are the test's.
        const prepare = (page) =>
            page.addInitScript(() => {
                const wait = setTimeout;
                window.setTimeout = (act, ms) => wait(act, ms === 350 ? 0 : ms);
                Math.random = () => (history.length * 0.37) % 1;
            });
        const { page } = await visit(t, ["", "?position=2x3", "?stones=1+1+0+2"][seed - 1], {
            prepare,
        });
        const below = seeded(seed * 7919);
        const place = () => page.evaluate(() => navigation.currentEntry.index);
        const screens = [];
        const log = [];
        screens[await place()] = await screen(page);
        for (let step = 0; step < 50; step++) {
            const [roll, at] = [below(12), await place()];
            const travel = [
                at > 0 && screens[at - 1] && "goBack",
                at > 0 && screens[at - 1] && "goBack",
                screens[at + 1] && "goForward",
                "reload",
            ][roll];
            if (travel) await page[travel]();
            log.push(travel || (await actAtRandom(page, below)));
            const [shown, now] = [await screen(page), await place()];
            if (travel) assert.equal(shown, screens[now], log.join(" | "));
            else if (now > at) screens.length = now;
            screens[now] = shown;
            assert.equal(await page.getByRole("alert").count(), 0, log.join(" | "));
        }
        assert.ok(screens.length > 8, "the visit made few steps");
        for (let at = (await place()) - 1; screens[at]; at--) {
            await page.goBack();
            assert.equal(await screen(page), screens[at], log.join(" | "));
        }
    });
}

test("after Rules, Back takes back a move, and a reload keeps the rest", async (t) => {
    const { page } = await visit(t, "?opponent=human");
    await page.getByRole("link", { name: "Rules" }).click();
    await playMove(page, { row: 1, col: 1, number: 5 });
    await playMove(page, { row: 1, col: 2, number: 6 });
    await page.goBack();
    await status(page, "Rows played 5");
    await page.reload();
    await status(page, "Rows played 5");
});

test("a reload keeps a stone game's winner, its start and its Undo", async (t) => {
    const { page } = await visit(t, "?stones=1+0+1+1000000&turns=friends");
    for (const pile of [0, 3, 3, 2, 3, 3]) await button(page, `Pile ${pile}:`).click();
    await page.reload();
    await status(page, "Player 2 wins");
    await button(page, "Pile 3: size 1000004").waitFor();
    assert.equal(await page.getByLabel("Sizes of the piles").inputValue(), "1 0 1 1000000");
    await button(page, "Undo").click();
    await status(page, "Player 2 to move");
});

test("New game and a jump to a mistake are undone by Back, and no view drops another's game", async (t) => {
    const game = "position=826/357/491&played=825349176";
    const { page } = await visit(t, `?${game}&opponent=good&side=second&view=play`);
    for (const control of ["New game", "r1c1=8"]) {
        await button(page, control).click();
        assert.notEqual(linkField(page, "position"), "826/357/491");
        await page.goBack();
        await status(page, "You lose by 9");
    }
    await button(page, "Undo").click();
    for (const view of ["Explore", "Stones", "Play"]) {
        await button(page.getByRole("navigation"), view).click();
        await page.reload();
    }
    await button(page, "Redo").click();
    assert.equal(new URL(page.url()).search, `?${game}&opponent=good&side=second&view=play`);
});

// Back, Forward and reload never change or lose what the screen shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    PHONE,
    assertInView,
    button,
    endPause,
    linkField,
    playMove,
    settled,
    status,
    visit,
    withHeldPause,
    withQuickComputer,
} from "./support/browser.js";
import { seeded } from "./support/sample.js";

/** The text, and the state of every control. Earlier games are left out, since Back adds to them. */
async function screen(page) {
    await settled(page);
    await page.keyboard.press("Escape"); // a half-made move is no part of a step
    return page.evaluate(() => {
        const app = document.getElementById("app").cloneNode(true);
        for (const part of app.querySelectorAll(".loading, .headline em, :has(> .earlier)"))
            part.remove();
        const controls = Array.from(app.querySelectorAll("button, input, select, svg"), (each) =>
            [each.ariaLabel, each.ariaDisabled, each.ariaCurrent, each.checked, each.value].join(),
        );
        return `${app.textContent}\n${controls.join("\n")}`;
    });
}

/** Makes a whole move, or presses some other control that can act. */
function actAtRandom(page, below) {
    return page.evaluate(
        async (rolls) => {
            const able = (selector) =>
                [...document.querySelectorAll(selector)].filter(
                    (each) => each.ariaDisabled !== "true",
                );
            const pressed = [];
            const press = async (selector) => {
                const control = able(selector)[rolls.pop() % able(selector).length];
                pressed.push(control?.ariaLabel ?? control?.textContent);
                control?.click();
                await new Promise(requestAnimationFrame);
            };
            const move = document.querySelector(".pile")
                ? [".pile", ".pile[aria-pressed=false]", ".pile[aria-pressed=true] ~ .pile"]
                : [".tray button", ".cell"];
            const others = [
                ".chips button",
                ".toolbar button:nth-child(-n + 3)",
                "nav > button",
                ".field button",
            ];
            const other = others[rolls.pop() % 7];
            for (const selector of other ? [other] : move) await press(selector);
            return pressed.join();
        },
        Array.from({ length: 4 }, () => below(1000)),
    );
}

for (const seed of [1, 2, 3]) {
    test(`every step of a random visit comes back as it was (seed ${seed})`, async (t) => {
        // The dice differ from step to step.
        const prepare = async (page) => {
            await withQuickComputer(page);
            await page.addInitScript(() => (Math.random = () => (history.length * 0.37) % 1));
        };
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
            const alerts = page.getByRole("alert").filter({ hasNotText: "on the board twice" });
            assert.deepEqual(await alerts.allTextContents(), [], log.join(" | "));
        }
        assert.ok(screens.length > 8, "the visit made few steps");
        for (let at = (await place()) - 1; screens[at]; at--) {
            await page.goBack();
            assert.equal(await screen(page), screens[at], log.join(" | "));
        }
    });
}

for (const opener of ["Rules", "New game"]) {
    test(`Back from ${opener} only closes it, even if the computer has moved since`, async (t) => {
        const { page } = await visit(t, "?opponent=careless", {
            device: PHONE,
            prepare: withHeldPause,
        });
        await playMove(page, { row: 1, col: 1, number: 5 });
        await page.locator("a, button").filter({ hasText: opener }).press("Enter");
        await endPause(page);
        await page.waitForURL(/played=5\d/);
        const link = page.url();
        await page.goBack();
        await page.getByRole("dialog").waitFor({ state: "detached" });
        await page.waitForURL(link);
        await assertInView(page.locator(".grid"));
        await page.goBack();
        assert.equal(linkField(page, "played"), null);
        await page.goForward();
        await page.waitForURL(link);
    });
}

test("a dialog that was cancelled leaves nothing for Back to undo", async (t) => {
    const { page } = await visit(t, "?opponent=human");
    await playMove(page, { row: 1, col: 1, number: 5 });
    await button(page, "New game").click();
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => !history.state.open);
    await page.goBack();
    assert.equal(linkField(page, "played"), null);
});

test("Back after a stone move returns to the position before it, with no pile picked", async (t) => {
    const { page } = await visit(t, "?stones=1+0+1&turns=friends");
    for (const pile of [0, 1, 2]) await button(page, `Pile ${pile}:`).click();
    await page.goBack();
    await status(page, "Player 1 to move");
    assert.equal(await page.locator("[aria-pressed=true]").count(), 0);
});

test("past the browser's limit on history, no move is lost and the address catches up", async (t) => {
    const { page } = await visit(t, "?opponent=human");
    await playMove(page, { row: 1, col: 1, number: 5 });
    const wasRefused = await page.evaluate(() => {
        for (let writes = 0; writes < 300; writes++)
            history.replaceState({ ...history.state, writes }, "");
        return history.state.writes < 299;
    });
    assert.ok(wasRefused);
    await playMove(page, { row: 1, col: 2, number: 6 });
    await status(page, "Columns played 6");
    await page.waitForURL(/played=56/);
    await page.goBack();
    await status(page, "Rows played 5");
});

test("playing the move that Redo holds keeps the rest of the game", async (t) => {
    const { page, server } = await visit(t, "?position=3x3&next=r1c1=5,r1c2=1,r1c3=2");
    await playMove(page, { row: 1, col: 1, number: 5 });
    assert.equal(linkField(page, "next"), "r1c2=1,r1c3=2");
    await page.goto(`${server.url}?next=r1c1=5,r1c2=1,r1c3=2`);
    await playMove(page, { row: 1, col: 1, number: 5 });
    await status(page, "Columns played 1");
    assert.equal(linkField(page, "next"), "r1c3=2");
});

test("a reload keeps a stone game's winner, its start and its Undo", async (t) => {
    const { page } = await visit(t, "?stones=1+0+1+1000000&turns=friends");
    for (const pile of [0, 3, 3, 2, 3, 3]) await button(page, `Pile ${pile}:`).click();
    await page.reload();
    await status(page, "Player 2 wins");
    await button(page, "Pile 3: size 1000004").waitFor();
    assert.equal(linkField(page, "stones"), "1 0 1 1000000");
    await button(page, "Undo").click();
    await status(page, "Player 2 to move");
});

test("a stone game of over a thousand moves keeps a short address, its turn and its start", async (t) => {
    const moved = Array(1201).fill("0.1.2");
    const { page } = await visit(t, `?stones=2000+0+1000000&moved=${moved}&turns=friends`);
    await status(page, "Player 2 to move");
    assert.ok(page.url().length < 4000);
    await page.reload();
    await status(page, "Player 2 to move Player 1 took");
    assert.deepEqual(await page.locator(".pile b").allTextContents(), ["799", "1201", "1001201"]);
    await button(page, "Rematch").click();
    assert.equal(new URL(page.url()).search, "?stones=2000+0+1000000&turns=friends");
});

test("Rematch and a jump to a mistake are undone by Back, and no view drops another's game", async (t) => {
    const game = "position=826/357/491&played=825349176";
    const { page } = await visit(t, `?${game}&opponent=good&side=second&view=play`);
    for (const control of ["Rematch", "8 in row 1, column 1"]) {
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

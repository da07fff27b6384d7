// Back, Forward and reload never change or lose what the screen shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    PHONE,
    assertInView,
    button,
    endPause,
    inDialog,
    linkField,
    playMove,
    setUp,
    settled,
    status,
    visit,
    withHeldPause,
} from "./support/browser.js";
import { seeded } from "./support/sample.js";

/** All that a visitor can see: the text, and the state of every control. */
async function screen(page) {
    await settled(page);
    await page.keyboard.press("Escape"); // a half-made move is no part of a step
    return page.evaluate(() => {
        const app = document.getElementById("app");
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
        await page.getByText(opener, { exact: true }).first().press("Enter");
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
        assert.equal(page.url(), link);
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

test("the page offers the way back to an unfinished game, also after a reload", async (t) => {
    const { page, server } = await visit(t, "");
    for (const link of [
        "?position=510/000/000&played=51&handicap=3&opponent=good&view=play",
        "?stones=2+0+1&moved=0.1.2&turns=friends",
    ]) {
        await page.goto(server.url + link);
        await button(page, "Rematch").click();
        await inDialog(page, "New game");
        await page.reload();
        await button(page, "Resume old game").click();
        assert.equal(page.url(), server.url + link);
        assert.equal(await button(page, "Resume").count(), 0);
    }
});

test("a stray move in the new game does not lose the old one", async (t) => {
    const { page } = await visit(t, "?position=510/000/000&played=51&opponent=human&view=play");
    await button(page, "Rematch").click();
    await playMove(page, { row: 3, col: 3, number: 4 });
    await button(page, "Resume old game").press("Enter");
    assert.equal(linkField(page, "played"), "51");
    await button(page, "Resume old game").press("Enter");
    assert.equal(linkField(page, "played"), "4");
});

test("a finished game stays on offer, beside Try again, which comes unasked when the connection does", async (t) => {
    const link = "?position=531/294/786&played=594132786&side=second&view=play";
    const { page } = await visit(t, link);
    await status(page, /You (win|lose)/);
    await page.context().setOffline(true);
    await inDialog(page, "New game", (dialog) => dialog.getByLabel("Board").selectOption("4x4"));
    await button(page, "Try again").waitFor();
    await button(page, "Resume old game").waitFor();
    await page.context().setOffline(false);
    await status(page, "Your move");
    await button(page, "Resume old game").click();
    assert.equal(linkField(page, "played"), "594132786");
});

test("a position that was set up stays on offer after a move, an Undo and a handicap", async (t) => {
    const { page } = await visit(t, "?position=3x3");
    for (const [text, offers] of [
        ["500/000/000", 0],
        ["700/000/000", 1],
    ]) {
        await setUp(page, () => page.getByLabel("The same as text").fill(text));
        assert.equal(await button(page, "Resume old line").count(), offers);
    }
    await playMove(page, { row: 2, col: 2, number: 1 });
    await button(page, "Undo").click();
    await button(page, "Make it even").click();
    await status(page, "A draw");
    await button(page, "Resume old line").click();
    assert.equal(linkField(page, "position"), "500/000/000");
});

test("only the visitor replaces Explore's board, and can have it back", async (t) => {
    const { page } = await visit(t, "?position=000/000/005");
    const show = (view) => button(page.getByRole("navigation"), view).click();
    for (const col of [1, 2, 3]) await playMove(page, { row: 1, col, number: col });
    await show("Play");
    await status(page, "Columns played");
    await show("Explore");
    assert.equal(linkField(page, "position"), "123/000/005");
    await show("Play");
    await button(page, "Rematch").click();
    await show("Explore");
    assert.notEqual(linkField(page, "position"), "123/000/005");
    await button(page, "Resume old line").click();
    assert.equal(linkField(page, "played"), "123");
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

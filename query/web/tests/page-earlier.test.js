// Whatever a step would lose of a game, or of a position that was set up, is kept in a list.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    PHONE,
    assertInView,
    button,
    earlier,
    inDialog,
    later,
    linkField,
    playMove,
    setUp,
    status,
    visit,
    withOwnClock,
} from "./support/browser.js";
import { pageModule } from "./support/build.js";

const { keepEarlier } = await pageModule("earlier.ts");
const { readLink, writeLink } = await pageModule("link.ts");

/** Goes from link to link, and gives each view's list as links. */
function listsAfter(...links) {
    const end = links.map((link) => readLink(link).state).reduce(keepEarlier);
    const fresh = readLink("").state;
    return Object.entries(end.earlier).flatMap(([view, entries]) =>
        entries.map((entry) => writeLink({ ...fresh, ...entry, view }).replace(/&game-.*/, "")),
    );
}

const friends = (moves) => `?view=play&opponent=human&position=3x3&next=${moves}`;

test("what nobody played or set up is left out, and so is what the next state still has", () => {
    for (const links of [
        ["?view=play&position=4x4&handicap=7", ""],
        ["?view=play&side=second&after=r1c1=5", "?view=play&side=second"],
        ["?view=stones&turns=computer&stones=1+2+1+3+0&moved=0.1.2", "?stones=1+1"],
        ["?stones=1+1", "?stones=1+1&turns=friends"],
        ["?position=500/000/000&handicap=3", "?position=500/000/000&after=r2c2=1"],
        [friends("r1c1=5"), friends("r1c1=5,r1c2=1")],
    ])
        assert.deepEqual(listsAfter(...links), [], links.join(" "));
});

test("a game is kept with its terms, a start without them, and Explore's copy not twice", () => {
    const game = "?position=510/000/000&played=51&opponent=good&view=play";
    assert.deepEqual(listsAfter(game, game.replace("good", "careless")), [game]);
    assert.deepEqual(listsAfter("?stones=1+1", "?stones=1+2"), ["?stones=1+1"]);
    const set = (position) => `?position=${position}&game-position=3x3`;
    assert.deepEqual(listsAfter(set("500/000/000"), set("3x3")), ["?position=500/000/000"]);
});

test("the newest is first, none is part of another, and the oldest of 21 goes, unless one was chosen", () => {
    const played = (...games) =>
        listsAfter(...games.flatMap((moves) => [friends(moves), ""])).map((link) =>
            new URLSearchParams(link).get("played"),
        );
    assert.deepEqual(played("r1c1=5", "r1c1=6", "r1c1=5,r1c2=1"), ["51", "6"]);
    assert.deepEqual(played("r1c1=5,r1c2=1", "r1c1=6", "r1c1=5"), ["51", "6"]);
    const many = Array.from({ length: 21 }, (_, i) => `r1c${1 + (i % 3)}=${1 + Math.floor(i / 3)}`);
    assert.equal(played(...many).join(""), "77766655544433322211");
    const chosen = listsAfter(...many.flatMap((moves) => ["", friends(moves)]), friends(many[0]));
    assert.equal(chosen.length, 21);
});

test("any number of tries push out no game, and no position that was set up", () => {
    const game = "?position=531/094/000&played=59413";
    const tries = [2, 3].flatMap((row) =>
        [1, 2, 3].flatMap((col) =>
            [1, 2, 3, 4].map((number) => `?after=r1c1=5&after=r${row}c${col}=${number}`),
        ),
    );
    const links = ["?position=357/640/000", game, ...tries].map((link) => `${link}&game-board=2x2`);
    const list = listsAfter(...links);
    assert.deepEqual([list.length, ...list.slice(-2)], [20, game, "?position=357/640/000"]);
});

test("a game outlasts more slips and a reload, and choosing it removes nothing", async (t) => {
    const { page, server } = await visit(t, "");
    for (const [link, words, slip] of [
        [
            "?position=510/000/000&played=51&handicap=3&opponent=human&view=play",
            "3x3, 2 moves. Columns gets a handicap of 3. 510/000/000",
            () => playMove(page, { row: 3, col: 3, number: 4 }),
        ],
        [
            "?stones=2+0+1&moved=0.1.2&turns=friends",
            "Piles 2 0 1, 1 move. Two people. 1 1 2",
            async () => {
                for (const pile of [0, 2, 2]) await button(page, `Pile ${pile}:`).click();
            },
        ],
    ]) {
        await page.goto(server.url + link);
        await button(page, "Rematch").press("Enter");
        await slip();
        await inDialog(page, "New game");
        await page.reload();
        const entries = await earlier(page).allTextContents();
        assert.deepEqual([entries.length, entries[1]], [2, words]);
        await earlier(page).last().click();
        assert.equal(page.url(), server.url + link);
        assert.deepEqual(await earlier(page).allTextContents(), entries);
    }
});

test("a new move after Undo, or after Back, keeps the rest of the game", async (t) => {
    const { page, server } = await visit(t, "");
    for (const goBack of [() => button(page, "Undo").click(), () => page.goBack()]) {
        await page.goto(`${server.url}?opponent=human`);
        for (const col of [1, 2]) await playMove(page, { row: 1, col, number: col });
        await goBack();
        await playMove(page, { row: 3, col: 3, number: 9 });
        await earlier(page).click();
        assert.equal(linkField(page, "played"), "12");
        assert.match(await earlier(page).first().textContent(), /100\/000\/009/);
    }
});

test("on a phone, the visitor sees that the game was kept, and a double tap opens it once", async (t) => {
    const link = "?position=2x8&after=r1c1=5&after=r2c2=1&opponent=human&view=play";
    const { page } = await visit(t, link, { device: PHONE, prepare: withOwnClock });
    await button(page, "Rematch").tap();
    await assertInView(page.getByText("Old game kept in Earlier games"));
    await later(page);
    await playMove(page, { row: 1, col: 1, number: 7 });
    assert.equal(await page.getByText("Old game kept").count(), 0);
    await later(page);
    await earlier(page).scrollIntoViewIfNeeded();
    const { x, y } = await earlier(page).boundingBox();
    for (let tap = 0; tap < 2; tap++) await page.touchscreen.tap(x + 20, y + 20);
    assert.equal(linkField(page, "played"), "5,1");
});

test("a finished game is kept while offline, and the next goes on when the connection does", async (t) => {
    const link = "?position=531/294/786&played=594132786&side=second&view=play";
    const { page } = await visit(t, link);
    await status(page, /You (win|lose)/);
    const result = await page.locator(".headline strong").textContent();
    await page.context().setOffline(true);
    await inDialog(page, "New game", (dialog) => dialog.getByLabel("Board").selectOption("4x4"));
    await button(page, "Try again").waitFor();
    await button(page, `3x3, 9 moves, against Perfect. ${result}.`).waitFor();
    await page.context().setOffline(false);
    await status(page, "Your move");
});

test("a position that was set up is kept only once it is replaced", async (t) => {
    const { page } = await visit(t, "?position=3x3");
    for (const text of ["500/000/000", "700/000/000"])
        await setUp(page, () => page.getByLabel("The same as text").fill(text));
    await playMove(page, { row: 2, col: 2, number: 1 });
    await button(page, "Undo").click();
    await button(page, "Make it even").click();
    await status(page, "A draw");
    assert.deepEqual(await earlier(page).allTextContents(), ["3x3, no moves.  500/000/000"]);
});

test("what was made in Set up is kept if Back or Cancel leaves it", async (t) => {
    const { page } = await visit(t, "?position=500/000/000");
    for (const [text, leave] of [
        [null, () => button(page, "Cancel").press("Enter")],
        ["700/000/000", () => page.goBack()],
        ["handicap=even r1c1=8", () => page.goBack()],
        ["handicap=2 r1c1=9", () => button(page, "Cancel").press("Enter")],
    ]) {
        await button(page, "Set up").press("Enter");
        if (text) await page.getByLabel("The same as text").fill(text);
        await leave();
        await page.waitForFunction(() => !history.state?.draft);
    }
    assert.deepEqual(await earlier(page).allTextContents(), [
        "3x3, 1 move. Columns gets a handicap of 2. 900/000/000",
        "3x3, no moves.  700/000/000",
    ]);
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
    await page.getByText("Old game kept in Explore").waitFor();
    await show("Explore");
    await earlier(page).click();
    assert.equal(linkField(page, "played"), "123");
});

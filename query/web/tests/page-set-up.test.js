// Set up gives exactly the position that was typed or tapped.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    PHONE,
    assertAlert,
    assertInView,
    playMove,
    button,
    earlier,
    linkField,
    numberButton,
    pressKeys,
    region,
    setUp,
    status,
    visit,
    withOwnClock,
} from "./support/browser.js";

const asText = (page) => page.getByLabel("The same as text");
const canFinish = async (page) =>
    (await button(page, "Done").getAttribute("aria-disabled")) === "false";

test("a position is typed with Tab and digits, and one cell is corrected", async (t) => {
    const { page } = await visit(t, "?position=4x4", { prepare: withOwnClock });
    await setUp(page, async () => {
        for (const cell of "8,0,0,12,0,1,0,0,0,0,15,3,5,0,10,0".split(","))
            await pressKeys(page, `${[...cell].join(" ")} Tab`);
        await button(page, "Row 3, column 3: 15").click();
        await pressKeys(page, "1 4 Enter ArrowUp 1 1");
        await button(page, "Row 2, column 3: 11").waitFor();
        await pressKeys(page, "Delete");
    });
    await status(page, "Columns to move Columns wins by 3,892");
    assert.equal(linkField(page, "position"), "8,0,0,12/0,1,0,0/0,0,14,3/5,0,10,0");
});

test("a number that is used twice shows in both places until it is settled", async (t) => {
    const { page } = await visit(t, "?position=3x3", { device: PHONE });
    await setUp(page, async () => {
        await asText(page).fill("510/000/000");
        await numberButton(page, 5).tap();
        await button(page, "Row 3, column 3").tap();
        await assertAlert(page, "5 is on the board twice");
        assert.equal(await button(page, "5, used twice").count(), 2);
        assert.ok(!(await canFinish(page)));
        await numberButton(page, 1).tap();
        await button(page, "Row 1, column 1").tap();
        assert.equal(await asText(page).inputValue(), "110/000/005");
        await page.reload();
        await button(page, "Erase").tap();
        await button(page, "Row 1, column 2").tap();
    });
    assert.equal(linkField(page, "position"), "100/000/005");
});

test("a pasted grid has no story, and no handicap that was not asked for", async (t) => {
    const { page } = await visit(t, "?position=3x4&after=r1c1=5&handicap=2338");
    await setUp(page, () => paste(page, "1\t0\t0\t0\r\n0\t12\t0\t0\r\n0\t0\t5\t0\r\n"));
    await status(page, "Rows wins by 2,140");
    assert.equal(await region(page, "Move by move").count(), 0);
    await page.goBack();
    assert.equal(linkField(page, "played"), "5");
});

test("the list of boards loses no draft, and the line that Set up replaced is kept", async (t) => {
    const { page } = await visit(t, "?position=510/000/000&played=51");
    await setUp(page, async () => {
        await pressKeys(page, "7");
        await page.locator("select").focus();
        await pressKeys(page, "ArrowUp ArrowDown");
    });
    assert.equal(linkField(page, "position"), "710/000/000");
    await earlier(page).click();
    assert.equal(linkField(page, "played"), "51");
});

test("leaving with nothing changed keeps Undo, Redo and the handicap", async (t) => {
    const link = "?position=510/000/000&played=51&next=r3c3=9&handicap=4";
    const { page, server } = await visit(t, link);
    await setUp(page, () => pressKeys(page, "Delete 5"));
    await region(page, "Move by move").waitFor();
    assert.equal(page.url(), server.url + link);
    for (const leave of [() => page.goBack(), () => button(page, "Cancel").press("Enter")]) {
        await button(page, "Set up").press("Enter");
        await page.locator(".set-up .cell:focus").press("7");
        await leave();
        await region(page, "Move by move").waitFor();
        assert.equal(page.url(), server.url + link);
    }
});

test("a game that is copied from Play opens in Explore when it is pasted into Set up", async (t) => {
    const device = { permissions: ["clipboard-read", "clipboard-write"] };
    const link = "?position=531/094/000&played=59413&handicap=7&opponent=human&view=play";
    const { page, server } = await visit(t, link, { device });
    const copied = async () => {
        await button(page, "Copy game").click();
        await page.getByText("Copied.").waitFor();
        return page.evaluate(() => navigator.clipboard.readText());
    };
    const record = "3x3 handicap=7 r1c1=5 r2c2=9 r2c3=4 r1c3=1 r1c2=3";
    assert.equal(await copied(), record);
    await page.goto(`${server.url}?position=2x2`);
    await setUp(page, async () => {
        await asText(page).press("Control+V");
        await assertAlert(page, "The position is 3x3, not 2x2.");
        await button(page, "Change the board to 3x3").click();
    });
    await page.getByText("Rows fell behind with 3 in row 1, column 2: from +33 to −70.").waitFor();
    assert.equal(await page.locator("svg.chart").count(), 1);
    assert.equal(await copied(), record);
});

test("a typed record may have an even handicap, and one that lacks a move is refused", async (t) => {
    const { page } = await visit(t, "?position=3x4");
    await setUp(page, async () => {
        await asText(page).fill("3x4 1. r1c1=5 r2c2=9 2. r2c3=4 3. r1c2=3");
        await assertAlert(page, "The number 3 does not fit move 4");
        await asText(page).fill("3x4 handicap=even r1c1=4");
    });
    await status(page, "A draw with perfect play");
    assert.deepEqual([linkField(page, "handicap"), linkField(page, "played")], ["2338", "4"]);
});

function paste(page, text) {
    return page.evaluate((data) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", data);
        document.activeElement.dispatchEvent(
            new ClipboardEvent("paste", { clipboardData, bubbles: true }),
        );
    }, text);
}

test("a paste needs no field, a flat list takes the chosen board, and a doubtful grid is refused", async (t) => {
    const { page } = await visit(t, "?position=4×4");
    await setUp(page, async () => {
        await paste(page, "1\t2\t3\n4\t5\t6\n\t\t\n");
        await assertAlert(page, "Nothing was pasted.");
        assert.equal(await page.locator(".cell").count(), 16);
        assert.ok(await canFinish(page));
        await paste(page, "2x3 r1c1=4");
        await status(page, "2x3, with Columns to move");
        await page.locator("select").selectOption("4x4");
        await paste(page, "8 0 0 12 0 1 0 0 0 0 14 3 5 0 10 0");
    });
    assert.equal(linkField(page, "position"), "8,0,0,12/0,1,0,0/0,0,14,3/5,0,10,0");
});

test("on a phone the board is chosen first, and a cell may be tapped before its number", async (t) => {
    const { page } = await visit(t, "?position=3x3", { device: PHONE });
    await setUp(page, async () => {
        const boards = page.locator("select");
        await assertInView(boards);
        await boards.focus();
        await boards.selectOption("4x4");
        await pressKeys(page, "8");
        await page.waitForTimeout(500); // or the tray is under the press of Set up, as a double tap
        await numberButton(page, 15).tap();
        await button(page, "Row 2, column 2").tap();
        await button(page, "Row 2, column 2: 15").press("Enter");
        await numberButton(page, 16).tap();
        await button(page, "Row 1, column 1").tap();
    });
    assert.equal(linkField(page, "position"), "8,0,0,0/0,16,0,0/0,0,0,0/0,0,0,0");
});

test("Back after Cancel does not open Set up again", async (t) => {
    const { page } = await visit(t, "?position=3x3");
    await playMove(page, { row: 1, col: 1, number: 5 });
    await button(page, "Set up").click();
    await button(page, "Clear").press("Enter");
    await button(page, "Cancel").press("Enter");
    await page.waitForFunction(() => !history.state.draft);
    await page.goBack();
    await button(page, "Set up").waitFor();
    assert.equal(linkField(page, "position"), "000/000/000");
});

test("typing never changes the chosen board, and a grid may have a row on each line", async (t) => {
    const { page, server } = await visit(t, "");
    for (const text of [
        "8 0 0 2 0 1 0 0 0 0 14 3 5 0 10 0",
        "8 0 0 2\n0 1 0 0\n0 0 14 3\n5 0 10 0",
    ]) {
        await page.goto(`${server.url}?position=4x4`);
        await setUp(page, async () => {
            await asText(page).focus();
            for (const key of text) {
                await page.keyboard.type(key);
                assert.equal(await page.locator(".cell").count(), 16);
            }
            await page.reload();
            assert.equal(await asText(page).inputValue(), text);
        });
        assert.equal(linkField(page, "position"), "8,0,0,2/0,1,0,0/0,0,14,3/5,0,10,0");
    }
});

test("moves that are pasted after a position go on from it, with its handicap", async (t) => {
    const device = { permissions: ["clipboard-read", "clipboard-write"] };
    const { page } = await visit(t, "?position=500/000/000&handicap=10", { device });
    await page.evaluate(() => navigator.clipboard.writeText("\nr2c2=9 r2c3=4\n"));
    await setUp(page, async () => {
        await asText(page).focus();
        await pressKeys(page, "Control+End Control+V");
        await button(page, "Row 2, column 3: 4").waitFor();
    });
    assert.deepEqual(
        ["position", "played", "handicap"].map((name) => linkField(page, name)),
        ["500/094/000", "94", "10"],
    );
});

test("a refusal names the real fault, and changes neither the text nor the board", async (t) => {
    const { page } = await visit(t, "?position=7,0,0,0/0,0,0,0/0,0,0,0");
    await button(page, "Set up").click();
    for (const [text, fault] of [
        ["5 5 0 0 0 0 0 0 0 0 0 0", "5 is on the board twice."],
        ["r1c1=5 r1c2=5", "Move 2, r1c2=5: 5 is not among"],
        ["3x4 r1c1", "is not a move"],
        ["1 0 0 0 0 0 0 0 0", "A 3x4 board has 12 cells, not 9."],
        ["10 11 12", "The position is 3x2, not 3x4."],
        ["1 0 0 0\n0 0 0 0", "The position is 2x4, not 3x4."],
    ]) {
        await asText(page).fill(text);
        await assertAlert(page, fault);
        assert.ok(!(await canFinish(page)), text);
        assert.equal(await asText(page).inputValue(), text);
        assert.deepEqual(await page.locator(".cell.placed").allTextContents(), ["7"]);
    }
});

test("while a move is half typed, the board keeps the position before it", async (t) => {
    const { page } = await visit(t, "?position=3x3");
    await button(page, "Set up").click();
    await asText(page).pressSequentially("120/000/000 r3");
    assert.deepEqual(await page.locator(".cell.placed").allTextContents(), ["1", "2"]);
});

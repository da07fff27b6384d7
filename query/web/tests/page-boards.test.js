// The page on boards other than 3x3, and on small screens.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    PHONE,
    assertInView,
    button,
    inDialog,
    linkField,
    numberButton,
    playMove,
    region,
    pressKeys,
    settled,
    signed,
    status,
    visit,
    withOwnClock,
} from "./support/browser.js";
import { askMtb, mtb } from "./support/build.js";
import { BOARDS } from "./support/sample.js";

const best = (position) => askMtb("best", [position])[0];

test("every board is on offer, and an oblong one starts even", async (t) => {
    const { page } = await visit(t, "?opponent=human");
    for (const board of ["2x8", "5x3", "2x3", "1x4", "2x2"]) {
        await inDialog(page, "New game", async (dialog) => {
            assert.deepEqual(
                (await dialog.locator("optgroup option").allTextContents()).sort(),
                BOARDS,
            );
            await dialog.locator("select").first().selectOption(board);
        });
        await page.waitForURL(() => linkField(page, "position") === best(board).position);
        assert.equal(linkField(page, "handicap"), board === "2x2" ? null : `${best(board).margin}`);
    }
});

test("the handicap of an oblong board is explained, in the dialog and at the result", async (t) => {
    const why =
        /Rows has the longer lines and wins however.*With this handicap, perfect play is a draw/;
    const { page } = await visit(t, "?side=second");
    await inDialog(page, "New game", async (dialog) => {
        await dialog.locator("select").selectOption("1x4");
        await dialog.getByText(why).waitFor();
    });
    for (let move = 0; move < 2; move++) {
        await status(page, /Your move.*Rows played/);
        await playMove(page, best(linkField(page, "position")).move);
    }
    await status(page, "A draw Rows 24, Columns 10 + a handicap of 14 = 24.");
    await region(page, "This game").getByText(why).waitFor();
});

test("a typed handicap stays when the board changes", async (t) => {
    const { page } = await visit(t, "");
    await inDialog(page, "New game", async (dialog) => {
        await dialog.getByLabel("Handicap").fill("17");
        await dialog.locator("select").selectOption("3x4");
    });
    assert.equal(linkField(page, "handicap"), "17");
});

test("a side is said to win however anyone plays only where it does", async (t) => {
    const { page, server } = await visit(t, "");
    for (const board of ["1x2", "2x1", "1x3", "3x1", "1x4", "4x1", "3x2"]) {
        await page.goto(`${server.url}?view=play&position=${board}&opponent=human`);
        const terms = await page.getByRole("region", { name: "This game" }).textContent();
        const [, named] = /(Rows|Columns) has the longer lines/.exec(terms) ?? [];
        const { margin } = best(board);
        assert.equal(
            named,
            Math.abs(margin) > 1 ? (margin > 0 ? "Rows" : "Columns") : undefined,
            board,
        );
    }
});

test("a perfect game of 4x4 is lost by 1034, to mtb's own replies", async (t) => {
    const { page } = await visit(t, "", { device: PHONE });
    await inDialog(page, "New game", (dialog) => dialog.locator("select").selectOption("4x4"));
    const { line } = JSON.parse(mtb(["line", "--json", "--margin-only", "4x4"]));
    const cells = Array.from({ length: 4 }, () => [0, 0, 0, 0]);
    for (const [ply, move] of line.entries()) {
        cells[move.row - 1][move.col - 1] = move.number;
        if (ply % 2 === 0) await playMove(page, move);
        else await page.waitForURL(() => linkField(page, "position") === cells.join("/"));
    }
    await status(page, "You lose by 1,034");
    await page.reload();
    await page.getByText("Every move was perfect.").waitFor();
});

test("the chosen number's margins come first, and a move ends the work on the rest", async (t) => {
    // After thirty questions from their release the workers hear no more, and so seem to be searching.
    const prepare = (page) =>
        page.addInitScript(() => {
            const { postMessage } = Worker.prototype;
            const released = new Promise((resolve) => (window.release = resolve));
            window.asked = [];
            Worker.prototype.postMessage = async function (message) {
                await released;
                if (message.position) window.asked.push(message.position.cells);
                if (message.position && window.asked.length > 30 && !window.go) return;
                postMessage.call(this, message);
            };
        });
    const position = "8,9,0,0/5,0,0,0/1,0,2,0/3,0,0,4";
    const { page } = await visit(t, `?position=${position}`, { prepare });
    await numberButton(page, 15).click();
    await page.evaluate(() => window.release());
    await page.waitForFunction(() => window.asked.length > 30);
    const { moves } = JSON.parse(mtb(["moves", "--json", "--margin-only", position]));
    for (const { row, col, margin } of moves.filter((move) => move.number === 15))
        await button(page, `Row ${row}, column ${col}: empty, margin ${signed(margin)}`).waitFor();
    assert.equal(await numberButton(page, 16).textContent(), "16 ");

    await page.evaluate(() => (window.go = true));
    await button(page, "Row 1, column 3").click();
    const before = await page.evaluate(() => window.asked.length);
    await settled(page);
    const later = await page.evaluate((from) => window.asked.slice(from), before);
    // Only the chart still asks about the position that was left.
    assert.ok(later.length > 60 && later.filter((cells) => cells[2] !== 15).length <= 1);
});

test("numbers from 10 up can be typed", async (t) => {
    const { page } = await visit(t, "?position=3x4&opponent=human&view=play", {
        prepare: withOwnClock,
    });
    for (const key of "1 2 Enter ArrowDown 1 Enter ArrowDown 2 Enter".split(" "))
        await page.keyboard.press(key);
    assert.equal(linkField(page, "played"), "12,1,2");
});

test("on a tall board, the turn, the focus and a dialog's buttons stay in view", async (t) => {
    const { page } = await visit(t, "?position=8x2&view=play", { device: PHONE });
    await button(page, "New game").tap();
    await page.getByText("With this handicap, perfect play is a draw").waitFor();
    await assertInView(button(page, "Start"));
    await button(page, "Cancel").tap();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await assertInView(page.getByText("Your move"));
    await button(page, "Row 8, column 1").focus();
    await pressKeys(page, "ArrowUp ".repeat(7).trim());
    const [headline, cell] = [page.locator(".headline"), page.locator(".cell:focus")];
    const { y, height } = await headline.boundingBox();
    assert.ok((await cell.boundingBox()).y >= y + height);
});

for (const [width, height, text = 100] of [
    [320, 640],
    [390, 844, 150],
    [568, 320],
    [740, 360],
]) {
    test(`at ${width} by ${height} with text at ${text}%, numbers fit their boxes and targets are large enough`, async (t) => {
        const { page, server } = await visit(t, "", {
            device: { ...PHONE, viewport: { width, height } },
        });
        for (const [link, isRoomy] of [
            ["position=3x3&handicap=40", true],
            ["position=16,15,14,13/0,0,0,0/1,0,2,0/3,0,0,4", true],
            ["position=16,15,14,13,12,11,10,0/0,0,0,0,0,0,1,0&handicap=11838399", false],
            ["position=16,15,14,13/12,11,10,9/1,2,3,4/5,6,7,8&played=7,8", true],
            ["position=3x4&after=r1c1=12&after=r1c2=11&after=r1c3=1", true],
            [`stones=${"1+".repeat(22)}1000000`, true],
        ]) {
            await page.goto(`${server.url}?${link}`);
            await page.evaluate(
                (size) => (document.documentElement.style.fontSize = `${size}%`),
                text,
            );
            await settled(page);
            if (link.startsWith("stones"))
                for (const pile of [0, 22]) await button(page, `Pile ${pile}:`).tap();
            const faults = await page.evaluate(
                (least) => {
                    const box = (element) => element.getBoundingClientRect();
                    const all = (selector) => [...document.querySelectorAll(selector)];
                    // On a phone, innerWidth and innerHeight grow to fit what overflows.
                    const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
                    const isSideways = clientWidth > clientHeight;
                    return [
                        scrollWidth > clientWidth && "the page is too wide",
                        ...all(".figure, .pile small, .grundy").map((figure) => {
                            const holder = box(figure.closest("button, .product, .totals"));
                            const isWhole =
                                new Set([...figure.getClientRects()].map(({ top }) => top)).size <=
                                    1 &&
                                box(figure).height <= holder.height &&
                                box(figure).width <= holder.width - 2;
                            return !isWhole && `${figure.textContent} does not fit`;
                        }),
                        ...all(".heat .figure").map(
                            (figure) =>
                                parseFloat(getComputedStyle(figure).fontSize) < 11 &&
                                "a margin is tiny",
                        ),
                        ...all(".chart .value").map((label, i, labels) => {
                            const { x, width } = label.getBBox();
                            const own = box(label);
                            const meets = (other) =>
                                own.left < other.right &&
                                other.left < own.right &&
                                own.top + 2 < other.bottom &&
                                other.top + 2 < own.bottom;
                            const isBad =
                                x < 0 || x + width > 340 || labels.slice(0, i).map(box).some(meets);
                            return isBad && `${label.textContent} is misplaced in the chart`;
                        }),
                        ...all(".chart").map(
                            (chart) => box(chart).height > clientHeight && "the chart is too tall",
                        ),
                        ...all("button, select, input, nav a")
                            .filter((target) => !target.closest("details"))
                            .map((target) => {
                                const size = Math.min(box(target).width, box(target).height);
                                return (
                                    size < (target.matches(".cell") ? least : 43) &&
                                    `${target.outerHTML} is ${size} px`
                                );
                            }),
                        ...all(isSideways ? ".cell, .tray button" : "none").map(
                            (each) =>
                                box(each).bottom > clientHeight &&
                                `${each.outerHTML} is out of view`,
                        ),
                    ].filter(Boolean);
                },
                isRoomy ? 40 : 24,
            );
            assert.deepEqual(faults, [], link);
        }
    });
}

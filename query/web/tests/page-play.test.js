// Whole games in Chromium, with the command line as the referee.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
    PHONE,
    button,
    grouped,
    inDialog,
    linkField,
    numberButton,
    playMove,
    region,
    settled,
    signed,
    status,
    visit,
} from "./support/browser.js";
import { askMtb, mtb, reader } from "./support/build.js";
import { seeded } from "./support/sample.js";

const best = (position) => askMtb("best", [position])[0];
const overflow = (page) =>
    page.evaluate(
        () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
    );

test("the first move takes at most 100 kB, and a whole game with its review 130 kB", async (t) => {
    // A first move of 6 ties the most replies. Four workers are the most that the page starts.
    const prepare = (page) =>
        page.addInitScript(() =>
            Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 }),
        );
    const { page, server } = await visit(t, "", { prepare });
    await status(page, "Your move");
    const firstMove = server.bytesSent();
    await playMove(page, { row: 1, col: 1, number: 6 });
    for (let reply = 0; reply < 4; reply++) {
        await status(page, "Columns played");
        await playMove(page, best(linkField(page, "position")).move);
    }
    await status(page, "You win by 37");
    await button(page, "6 in row 1, column 1").click();
    await settled(page);
    t.diagnostic(`${firstMove} bytes to the first move, ${server.bytesSent()} to the review's end`);
    assert.ok(firstMove <= 100_000 && server.bytesSent() <= 130_000);
    assert.ok(server.requests.every(({ url }) => !/ply-0[5-9]/.test(url)));
});

test("the perfect opponent plays mtb's moves, and the chart shows where the game was lost", async (t) => {
    const { page } = await visit(t, "");
    let expected = "000/000/001";
    await playMove(page, { row: 3, col: 3, number: 1 });
    for (let reply = 0; reply < 4; reply++) {
        await status(page, "Columns played");
        expected = best(expected).next_position;
        assert.equal(linkField(page, "position"), expected);
        await playMove(page, best(expected).move);
        expected = best(expected).next_position;
    }
    const end = best(expected);
    await status(
        page,
        `You lose by ${-end.margin} Rows ${end.first_score}, Columns ${end.second_score}.`,
    );
    assert.equal(
        await page.locator(".totals").textContent(),
        `Rows ${end.first_score}Columns ${end.second_score}`,
    );
    await page
        .getByText("Rows lost the game with 1 in row 3, column 3: from +40 to −33.")
        .waitFor();
    await page
        .getByRole("img", { name: `move by move: +40${", −33".repeat(9)}. On show: move 9.` })
        .waitFor();
    await button(page, "Row 3, column 3: 1, the turning point").waitFor();

    await button(page, "Undo").click();
    await button(page, "Undo").click();
    assert.equal(linkField(page, "played").length, 6);
    await button(page, "Redo").click();
    assert.equal(linkField(page, "played").length, 8);
});

test("as Columns on a phone, an even handicap and perfect play draw, without ranges", async (t) => {
    const { page } = await visit(t, "", { device: PHONE, ranges: false });
    await inDialog(page, "New game", async (dialog) => {
        await button(dialog, "Make it even").tap();
        await dialog.getByLabel("Columns, second").tap();
    });
    for (let move = 0; move < 4; move++) {
        await status(page, /Your move.*Rows played/);
        await playMove(page, best(linkField(page, "position")).move);
    }
    await status(page, "A draw Rows 406, Columns 366 + a handicap of 40 = 406.");
    assert.equal(await page.locator(".totals").textContent(), "Rows 406Columns 366+40");
    await page.getByText("Every move was perfect.").waitFor();
    assert.equal(await overflow(page), 0);
});

test("two people play by keyboard alone, and the products follow", async (t) => {
    const { page } = await visit(t, "?opponent=human");
    await status(page, "Rows to move");
    const type = async (keys) => {
        for (const key of keys.split(" ")) await page.keyboard.press(key);
    };
    await type("8 Enter ArrowRight 2 Enter ArrowDown 5 Enter");
    assert.deepEqual(await page.locator(".product").allTextContents(), [
        "16so far",
        "5so far",
        "·",
        "8so far",
        "10so far",
        "·",
    ]);
    await type(
        "ArrowLeft 3 Enter ArrowDown 4 Space ArrowRight 9 Enter ArrowRight 1 Enter ArrowUp 7 Enter ArrowUp Enter",
    );
    assert.equal(linkField(page, "position"), "826/357/491");
    assert.deepEqual(await page.locator(".product").allTextContents(), [
        "96",
        "105",
        "36",
        "96",
        "90",
        "42",
    ]);
    await status(page, "Rows wins by 9");
});

test("a weaker opponent gives points away, but no more than its slack on that board", async (t) => {
    const prepare = (page) => page.addInitScript(() => (Math.random = () => 0.999));
    const { page, server } = await visit(t, "", { prepare });
    for (const [start, opponent, slack] of [
        ["000/000/005", "good", 20],
        ["000/000/005", "careless", 100],
        ["8,9,7,0/5,0,0,0/1,0,2,0/3,0,0,0", "careless", 3011],
    ]) {
        await page.goto(`${server.url}?position=${start}&view=play&opponent=${opponent}`);
        await page.getByText(`up to ${grouped(slack)} points`).waitFor();
        await status(page, "Columns played");
        const cost = best(linkField(page, "position")).margin - best(start).margin;
        assert.ok(cost > slack / 5 && cost <= slack, `${opponent} gave away ${cost}`);
    }
});

test("a stone game is won by following the winning moves", async (t) => {
    const { page } = await visit(t, "", { device: PHONE });
    await button(page, "Stones").click();
    await inDialog(page, "New game", () =>
        page.getByLabel("Sizes of the piles").fill("1 0 1 1 100"),
    );
    const values = JSON.parse(mtb(["grundy", "--json", 5])).values.reverse();
    await button(page, `Pile 0: size 1, Grundy value ${values[0]}`).waitFor();
    assert.deepEqual(
        await page.locator(".grundy").allTextContents(),
        values.map((value) => `g = ${value}`),
    );

    let piles = [1, 0, 1, 1, 100];
    while (piles.slice(0, -1).some(Boolean)) {
        await status(page, "Your move");
        piles = (await page.locator(".pile b").allTextContents()).map(Number);
        const answer = JSON.parse(mtb(["stones", "--json", ...piles]));
        await page.getByText(`Grundy value ${answer.grundy}:`).waitFor();
        const hints = await region(page, "Winning moves").getByRole("button").allTextContents();
        assert.equal(hints.length, answer.winning_move_count);
        assert.equal(hints[0], `${answer.from_pile} → ${answer.to_piles.join(", ")}`);
        for (const pile of [answer.from_pile, ...answer.to_piles])
            await button(page, `Pile ${pile}:`).tap();
        piles = reader.playStones(piles, { from: answer.from_pile, to: answer.to_piles });
    }
    await status(page, "You win");
    assert.equal(await overflow(page), 0);
});

test("the computer wins a stone game that it starts well", async (t) => {
    const { page } = await visit(t, "?stones=1+0+0&turns=computer");
    await status(page, "The computer took from pile 0 and added two to pile 1");
    for (const pile of [1, 2, 2]) await button(page, `Pile ${pile}:`).click();
    await status(page, "You lose");
    assert.equal(linkField(page, "moved"), "0.1.1,1.2.2,1.2.2");
    assert.doesNotMatch(await page.getByRole("main").textContent(), /Winning moves|to move/);
});

test("a weaker opponent counts swapped twins once, as mtb play does", async (t) => {
    const prepare = (page) => page.addInitScript(() => (Math.random = () => 0.999));
    const { page } = await visit(t, "?side=second&opponent=careless", { prepare });
    await status(page, "Rows played 9 in row 1, column 1");
});

test("the review says when a side was lost from the start, and a draw has no losing move", async (t) => {
    const { page, server } = await visit(t, "?position=2x2&view=play");
    await playMove(page, best("2x2").move);
    await status(page, "Columns played");
    await playMove(page, best(linkField(page, "position")).move);
    await page.getByText("Rows was lost from the start, by 3. Every move was perfect.").waitFor();
    await button(page, "Even rematch").click();
    assert.equal(new URL(page.url()).search, "?position=00/00&handicap=-3&view=play");

    await page.goto(`${server.url}?position=000/000/001&played=1`);
    await page.getByText("Rows fell behind with 1 in row 3, column 3").waitFor();

    await page.goto(
        `${server.url}?position=521/794/683&played=68&handicap=${best("521/794/683").margin}&view=play`,
    );
    await status(page, "A draw");
    await page.getByText("let the win slip").waitFor();
    assert.equal(await page.locator(".fault").count(), 0);
});

test("the page's review is that of mtb review", async (t) => {
    const { page, server } = await visit(t, "");
    const below = seeded(30);
    const sides = { first: "Rows", second: "Columns" };
    for (const board of ["3x3", "3x3", "3x3", "3x3", "2x3", "2x2", "2x4", "4x2"]) {
        const moves = [];
        for (let now = reader.parsePosition(board); reader.toMove(now);) {
            const legal = reader.legalMoves(now);
            moves.push(legal[below(legal.length)]);
            now = reader.play(now, moves.at(-1));
        }
        const [texts, handicap] = [moves.map(reader.formatMove), best(board).margin + below(3) - 1];
        const review = JSON.parse(
            mtb(["review", "--json", `--handicap=${handicap}`, board, ...texts]),
        );
        await page.goto(
            `${server.url}?position=${board}&handicap=${handicap}&after=${texts.join("&after=")}`,
        );
        const margins = [{ margin: review.start_margin }, ...review.moves].map(({ margin }) =>
            signed(margin - handicap),
        );
        await page.getByRole("img", { name: `move by move: ${margins.join(", ")}.` }).waitFor();
        const decisive = review.moves.findLast((move) => move.blunder);
        assert.deepEqual(
            await region(page, "Move by move").getByRole("button").allTextContents(),
            review.moves
                .filter((move) => move.loss > 0)
                .map(
                    (move) =>
                        `${move.number} in row ${move.row}, column ${move.col} cost ${sides[move.side]} ${grouped(move.loss)}${move === decisive ? ", and turned the game" : ""}`,
                ),
        );
    }
});

test("Stones has its own title, shows in forced colours, and says why a game has no move", async (t) => {
    const { page } = await visit(t, "?stones=0+0+3", { device: { forcedColors: "active" } });
    await status(page, "There is no first move");
    assert.equal(await page.title(), "The stone game, solved");
    const colour = (selector) =>
        page
            .locator(selector)
            .first()
            .evaluate((each) => getComputedStyle(each).backgroundColor);
    assert.match(await colour(".heap i"), /^rgb\(0, 0, 0\)/);
});

test("a cell may be chosen before its number", async (t) => {
    const { page } = await visit(t, "?opponent=human");
    await button(page, "Row 2, column 3").click();
    await status(page, "Choose a number.");
    await numberButton(page, 7).click();
    assert.equal(linkField(page, "position"), "000/007/000");
});

test("a handicap does not carry over to the other side, unless it was just typed", async (t) => {
    const { page, server } = await visit(t, "");
    for (const typed of [null, "7"]) {
        await page.goto(`${server.url}?view=play&side=second&handicap=40`);
        await inDialog(page, "New game", async (dialog) => {
            if (typed) await dialog.getByLabel("Handicap").fill(typed);
            await dialog.getByLabel("Rows, first").check();
        });
        assert.equal(linkField(page, "handicap"), typed);
    }
});

test("an even rematch is for a loser who started behind", async (t) => {
    const { page, server } = await visit(t, "");
    for (const [side, offers] of Object.entries({ first: 0, second: 1 })) {
        await page.goto(
            `${server.url}?view=play&position=789/123/456&played=718294356&side=${side}`,
        );
        await page.locator("svg.chart").waitFor();
        assert.equal(await button(page, "Even rematch").count(), offers);
    }
});

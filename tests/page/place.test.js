// The address holds all that is shown, controls do what they say, and the layout fits small screens.

import assert from "node:assert/strict";
import { assertAccessible, clickSquares, settled } from "./harness.js";
import { CHINESE, enter, isInView, keys, parameter, paste, pgn, pieceOn } from "./searching.js";
import { press, testsOn, text, texts, total } from "./searching.js";

const NAJDORF = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Be3 e5";
const LONG_NOTE = `Plans\n1. Open the file\n2. Double the rooks\n${"More words. ".repeat(200)}`;
const pageTest = testsOn([
  pgn(
    { Red: "李华", Black: "王明", Date: "2020.01.01", Event: "五羊杯", Result: "1-0" },
    `1. 炮二平五 {${LONG_NOTE}} 马８进７ (1... 炮８平５ 2. 马二进三) 2. 马二进三 车９平８`,
  ),
  pgn({ Event: "残局", FEN: "3k5/9/9/9/9/9/9/9/9/4K3R b - - 0 1" }, "1... 将４进１"),
  ...Array.from({ length: 45 }, (_, index) =>
    pgn(
      {
        White: `Ada ${index}`,
        Black: "Ben",
        Event: "Cup",
        Date: `${1950 + index}.01.01`,
        Result: "1-0",
      },
      NAJDORF,
    ),
  ),
]);
const LAPTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { ...CHINESE, viewport: { width: 375, height: 667 } };

pageTest(
  "going back to a game brings back its search, branch by branch",
  "game=chess&page=3",
  async (page) => {
    await page.locator("#games a").first().click();
    await keys(page, "ArrowRight");
    const first = page.url();
    await clickSquares(page, "c7", "c6");
    assert.equal(await total(page), "0 games");
    await keys(page, "ArrowLeft");
    await page.locator("#games a").first().click();
    await settled(page);
    await clickSquares(page, "e7", "e6");
    await press(page, "Back to the game");
    await press(page, "Close the game (Esc)");
    await press(page, "Back to the game");
    assert.deepEqual([await total(page), page.url()], ["45 games", first]);
  },
);

pageTest(
  "a branch from a variation leaves no filter behind",
  "game=xiangqi&id=1&at=5",
  async (page) => {
    await clickSquares(page, "a3", "a4");
    assert.equal(await parameter(page, "variations"), "true");
    await press(page, "Back to the game");
    assert.equal(await parameter(page, "variations"), null);
  },
);

pageTest(
  "a server that hangs is reported, and leaves no other game on show",
  "game=chess&id=3",
  async (page) => {
    const held = [];
    await page.route("**/api/**", (route) => held.push(route));
    await page.locator("#games a").nth(1).click();
    await page.locator("#connection p").waitFor({ timeout: 30_000 });
    assert.match(await page.textContent("#game"), /could not be loaded/);
    assert.equal(await page.locator("#board .piece").count(), 0);
    await page.unrouteAll();
    await page.locator("#connection p").waitFor({ state: "detached", timeout: 30_000 });
    assert.match(await text(page, "#game .players"), /Ada 43/);
  },
);

pageTest("a notice about pasted text goes when the board moves on", "game=chess", async (page) => {
  await paste(page, "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Ke3");
  assert.match(await text(page, "#paste .warning"), /Ke3/);
  await press(page, "Back (←)");
  assert.deepEqual(await texts(page, "#paste .warning"), []);
});

pageTest(
  "English starts in WXF, and a chosen notation is remembered",
  "moves=h2e2",
  async (page, server) => {
    assert.deepEqual(await texts(page, "#line .move"), ["1.C2.5"]);
    await page.selectOption("#settings [name=notation]", "iccs");
    await page.goto(`${server.address}?game=xiangqi&moves=h2e2`);
    assert.deepEqual(await texts(page, "#line .move"), ["1.h2e2"]);
  },
  { notation: null },
);

pageTest(
  "a redraw keeps the place in a comment, whose list keeps its lines",
  "game=xiangqi&id=1&at=1",
  async (page) => {
    assert.match(await text(page, "#now .comment"), /^Plans\n1\. Open the file\n2\. Double/);
    const scrolled = () =>
      page.$$eval("#now, #game .score", (panels) => panels.map((one) => one.scrollTop));
    await page.$$eval("#now, #game .score", (panels) =>
      panels.forEach((one) => (one.scrollTop = 150)),
    );
    await keys(page, "f");
    await page.selectOption("#settings [name=notation]", "wxf");
    await settled(page);
    assert.deepEqual(await scrolled(), [150, 150]);
    assert.ok(!(await page.getByRole("button", { name: "Reset" }).isVisible()));
  },
  LAPTOP,
);

pageTest(
  "a report keeps the list's filters, and names those it cannot use",
  "game=chess&player=Ben&to=1959&event=Cup&result=1-0",
  async (page) => {
    await press(page, "Opponent report");
    assert.match(await page.textContent("dialog"), /does not use: Result: White wins/);
    const [report] = await Promise.all([
      page.waitForEvent("popup"),
      press(page, "Open the report"),
    ]);
    await report.setViewportSize({ width: 360, height: 700 });
    assert.match(await report.textContent("header"), /10 games.*To year: 1959; Event: Cup/s);
    assert.equal(await report.evaluate(() => document.documentElement.scrollWidth), 360);
  },
);

pageTest(
  "a FEN with no side to move says so, and the totals say why they differ",
  "game=xiangqi",
  async (page) => {
    assert.match(await text(page, "#explorer .totals"), /The list has 1 more/);
    await paste(page, "3k5/9/9/9/9/9/9/9/9/4K3R");
    assert.equal(await text(page, "#line-head h2"), "Either side to move");
    await clickSquares(page, "d9", "d8");
    assert.equal(await total(page), "1 game");
    await paste(page, "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b");
    assert.match(await text(page, "#line-head"), /Central Cannon.*Black to move/);
  },
);

pageTest(
  "a colour with no player is no filter, and offers no removal",
  "game=chess&colour=red",
  async (page) => {
    assert.ok(await page.isDisabled("[name=colour]"));
    assert.deepEqual(await texts(page, "#games .upkeep"), []);
    await enter(page, "player", "Ben");
    assert.equal(await total(page), "0 games");
  },
);

pageTest(
  "in a set-up two clicks move a piece, and each edit can be undone",
  "game=chess",
  async (page) => {
    await press(page, "Set up");
    await clickSquares(page, "g1", "e5");
    assert.deepEqual([await pieceOn(page, "g1"), await pieceOn(page, "e5")], [undefined, "N"]);
    await press(page, "White king");
    await clickSquares(page, "g1");
    assert.deepEqual([await pieceOn(page, "g1"), await pieceOn(page, "e1")], ["K", undefined]);
    await press(page, "Clear the board");
    for (let count = 0; count < 3; count++) await press(page, "Undo");
    assert.deepEqual([await pieceOn(page, "g1"), await pieceOn(page, "e1")], ["N", "K"]);
  },
);

pageTest(
  "on a laptop the list shows whole openings and four games, under open filters",
  "game=chess&min-plies=2",
  async (page) => {
    assert.match((await texts(page, ".opening-line"))[0], /Najdorf Variation, English Attack$/);
    assert.ok(await page.$eval(".opening-line", (line) => line.scrollWidth <= line.clientWidth));
    assert.ok(await isInView(page, "#games li:nth-child(4)"));
    await keys(page, "Tab", "Enter");
    assert.equal(await page.evaluate(() => document.activeElement.name), "player");
    await clickSquares(page, "e4");
    await keys(page, "ArrowLeft");
    const frame = await page.$eval("#board > svg", (board) => [
      getComputedStyle(board).outlineStyle,
      getComputedStyle(board).boxShadow,
    ]);
    assert.ok(frame[0] === "none" && !frame[1].endsWith("2px"), frame.join());
    await assertAccessible(page);
  },
  LAPTOP,
);

pageTest(
  "on a phone the board and the move list are in view together",
  "game=xiangqi&id=1&at=1",
  async (page) => {
    for (const part of ["#board", "#now h2", "#game .score [aria-current]"])
      assert.ok(await isInView(page, part), part);
  },
  PHONE,
);

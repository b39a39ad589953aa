// The search page's board, table, filters and list, in headless Chromium against the real binary.

import assert from "node:assert/strict";
import { clickSquares, drag, settled, tapSquares } from "./harness.js";
import {
  download,
  enter,
  parameter,
  paste,
  pgn,
  pieceOn,
  press,
  testsOn,
  texts,
  total,
} from "./searching.js";

const MARKUP = "<script>window.ran=1</script><img src=x onerror=window.ran=1>";

const ownCopy = pgn(
  { Red: "王明", Black: "李华", Date: "2001.05.01", Result: "0-1" },
  "1. 炮二平五 炮８平５",
);
const GAMES = [
  pgn(
    { Red: "李华", Black: MARKUP, Event: MARKUP, Date: "2020.01.01", Result: "1-0" },
    `1. 炮二平五 马８进７ {${MARKUP}} 2. 马二进三 (2. 兵七进一 卒７进１) 车９平８`,
  ),
  pgn(
    { Red: "张三", Black: "王明", Date: "2010.01.01", Result: "1/2-1/2" },
    "1. 炮二平五 马８进７ 2. 兵三进一",
  ),
  ownCopy,
  ownCopy,
  pgn({ Red: "张三", Black: "李华", Date: "1990.01.01", Result: "1-0" }, "1. 炮八平五 马２进３"),
  ...Array.from({ length: 25 }, (_, index) =>
    pgn(
      {
        White: `Player ${"abcdefghijklmnopqrstuvwxy"[index].repeat(3)}`,
        Black: "Ben",
        Date: `${1990 + index}.01.01`,
        Result: "1-0",
      },
      "1. e4 e5 2. Nf3",
    ),
  ),
];
const pageTest = testsOn(GAMES);

pageTest("moves are played by click, by drag and from the table", "game=xiangqi", async (page) => {
  await clickSquares(page, "h2", "e2");
  assert.deepEqual(await texts(page, "#explorer tbody th"), ["马８进７", "炮８平５"]);
  assert.deepEqual(await texts(page, "#explorer tbody .count"), ["2", "1"]);
  await drag(page, "h9", "g7");
  assert.equal(await total(page), "2 games");
  await press(page, "兵三进一");
  assert.equal(await pieceOn(page, "g4"), "P");
  assert.equal(await parameter(page, "moves"), "h2e2 h9g7 g3g4");
  assert.match((await texts(page, "#explorer"))[0], /No game goes on/);
});

pageTest("an illegal move is not played", "game=xiangqi", async (page) => {
  await drag(page, "a0", "a5");
  await clickSquares(page, "h9", "g7");
  assert.equal(await parameter(page, "moves"), null);
  assert.equal(await pieceOn(page, "a0"), "R");
});

pageTest(
  "a pawn promotes to the chosen piece, and a king castles",
  "fen=8/P5k1/8/8/8/8/8/4K2R w K",
  async (page) => {
    await drag(page, "a7", "a8");
    await page.click(".promotion [data-piece=N]");
    await settled(page);
    await clickSquares(page, "g7", "g6");
    await clickSquares(page, "e1", "g1");
    assert.deepEqual(await texts(page, "#line .move"), ["1.a8=N", "Kg6", "2.O-O"]);
  },
);

pageTest("keys and the back button retrace the line", "game=xiangqi", async (page) => {
  await clickSquares(page, "h2", "e2");
  await clickSquares(page, "h9", "g7");
  await page.keyboard.press("Home");
  assert.equal(await pieceOn(page, "h2"), "C");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, "#line [aria-current]"), ["1.炮二平五"]);
  await page.goBack();
  assert.deepEqual(await texts(page, "#line .move"), ["1.炮二平五"]);
  await page.goBack();
  assert.equal(await total(page), "4 games");
  await page.keyboard.press("f");
  await settled(page);
  const top = async (square) =>
    (await page.locator(`.piece[data-square=${square}]`).boundingBox()).y;
  assert.ok((await top("e0")) < (await top("e9")));
});

pageTest("filters narrow both lists and survive a reload", "moves=炮二平五", async (page) => {
  await page.getByText("More filters").click();
  await page.check("[name=copies]");
  assert.equal(await total(page), "4 games");
  await page.check("[name=mirror]");
  await enter(page, "player", "li hua");
  assert.equal(await total(page), "4 games");
  await page.selectOption("[name=colour]", "black");
  await enter(page, "to", "1995");
  await page.reload();
  assert.deepEqual(await texts(page, "#games .player"), ["张三", "李华"]);
  assert.deepEqual(await texts(page, "#explorer tbody th"), ["马８进７"]);
  await page.selectOption("[name=result]", "0-1");
  assert.match((await texts(page, "#games"))[0], /No game matches/);
  await enter(page, "from", "soon");
  assert.match((await texts(page, "#filters .error"))[0], /soon/);
  await press(page, "Clear");
  assert.equal(await total(page), "3 games");
});

pageTest("games are paged and sorted", "game=chess", async (page) => {
  await press(page, "Next page");
  assert.equal((await texts(page, "#games li")).length, 5);
  await page.selectOption("[name=sort]", "-date");
  assert.match((await texts(page, "#games li"))[0], /1990/);
  assert.deepEqual(await texts(page, "#pager span"), ["1 / 2"]);
});

pageTest(
  "a game opens at the match, with its variations",
  "game=xiangqi&moves=h2e2 h9g7",
  async (page) => {
    await page.click("#games a");
    assert.deepEqual(await texts(page, "#game [aria-current]"), ["马８进７"]);
    await page.selectOption("#settings [name=notation]", "wxf");
    assert.deepEqual(await texts(page, ".variation .move"), ["2.P7+1", "P7+1"]);
    await clickSquares(page, "c3", "c4");
    await page.locator("#settings [name=notation]").blur();
    await page.keyboard.press("End");
    assert.equal(await pieceOn(page, "g5"), "p");
    await press(page, "Explore from here");
    assert.equal(await parameter(page, "moves"), "h2e2 h9g7 c3c4 g6g5");
    await page.goBack();
    assert.deepEqual(await texts(page, "#game [aria-current]"), ["P7+1"]);
    assert.ok(await page.isVisible("#game"));
  },
);

pageTest("markup in a name or a comment shows as text", "game=xiangqi&id=1", async (page) => {
  assert.deepEqual(await texts(page, "#game .comment"), [MARKUP]);
  assert.deepEqual(await texts(page, "#game .player.black"), [MARKUP]);
  assert.equal((await texts(page, "#games .player.black"))[0], MARKUP);
  assert.equal(await page.locator("main script, main img").count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

pageTest("moves or a FEN can be pasted", "game=chess", async (page) => {
  await paste(page, "1. C2.5 H8+7");
  assert.deepEqual(await texts(page, "#line .move"), ["1.炮二平五", "马８进７"]);
  await paste(page, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b");
  assert.deepEqual(await texts(page, "#explorer tbody th"), ["e5"]);
  await paste(page, "e5 Ke3");
  assert.match((await texts(page, "#paste mark"))[0], /^Ke3$/);
});

pageTest("a set-up is searched as a pattern, or exactly", "game=xiangqi", async (page) => {
  await press(page, "Set up");
  await press(page, "Clear the board");
  await press(page, "Black horse");
  await clickSquares(page, "g7");
  assert.equal(await total(page), "2 games");
  await press(page, "Usual start");
  await page.waitForSelector("#board [data-square=b2]");
  await drag(page, "b2", "e2");
  await page.selectOption("[name=turn]", "black");
  await press(page, "Search this position");
  await page.waitForSelector("#explorer");
  assert.deepEqual(await texts(page, "#explorer tbody th"), ["马２进３"]);
});

pageTest(
  "the filtered games download, and a refusal is explained",
  "game=xiangqi&player=王明",
  async (page) => {
    await press(page, "Download");
    await page.selectOption("dialog [name=notation]", "wxf");
    const { name, text: saved } = await download(page);
    assert.equal(name, "qiku.pgn");
    assert.deepEqual(saved.match(/\[Red ".*"\]/g), ['[Red "张三"]', '[Red "王明"]']);
    assert.match(saved, /1\. C2\.5 H8\+7/);
    await page.selectOption("dialog [name=output-encoding]", "Big5");
    await press(page, "Download");
    assert.match(await page.textContent("dialog .error"), /Big5 lacks/);
  },
);

pageTest(
  "a Chinese phone gets Chinese, taps, and no sideways scrolling",
  "game=xiangqi",
  async (page) => {
    await tapSquares(page, "h2", "e2");
    assert.equal(await total(page), "3 局");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { locale: "zh-CN", viewport: { width: 360, height: 740 }, hasTouch: true },
);

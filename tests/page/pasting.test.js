// Pasting, on boards that already show something. `tests/serve` has the table of texts.

import assert from "node:assert/strict";
import { assertAccessible, settled } from "./harness.js";
import {
  CHINESE,
  download,
  isInView,
  parameter,
  paste,
  pgn,
  pieceOn,
  press,
  testsOn,
  text,
  texts,
  total,
} from "./searching.js";

const ENDING = "3k5/9/9/9/9/9/9/9/9/4K3R b - - 0 1";
const OPENING = "1. 炮二平五 马８进７ 2. 马二进三 车９平８ 3. 车一平二 马２进３";
const OWN = pgn(
  { Red: "李华", Black: "王明", Date: "2021.05.01", Result: "1-0" },
  `${OPENING} 4. 兵三进一 卒３进１ 5. 马八进九 卒１进１`,
);
const pageTest = testsOn([
  pgn({ Event: "单车胜孤将", FEN: ENDING }, "1... 将４进１ 2. 车一进八"),
  pgn({ Red: "张三", Black: "赵六", Date: "2010.01.01", Result: "0-1" }, `${OPENING} 4. 兵七进一`),
  OWN,
]);

pageTest("an exported ending is pasted back over another line", "id=1&moves=h2e2", async (page) => {
  await page.click("#game footer >> text=Download");
  const exported = await download(page);
  await page.keyboard.press("Escape");
  await press(page, "Close the game (Esc)");
  await paste(page, exported.text);
  assert.deepEqual(await texts(page, "#line .move"), ["1…将４进１", "2.车一进八"]);
  assert.equal(await total(page), "1 game");
});

pageTest("a long annotated game is taken, with its line breaks", "moves=h2e2", async (page) => {
  await paste(
    page,
    `[White "Ada"]\n\n1. e4 {${"A long note. ".repeat(9000)}} e5 ; or c5\n2. Nf3 *`,
  );
  assert.deepEqual(await texts(page, "#line .move"), ["1.e4", "e5", "2.Nf3"]);
});

pageTest(
  "a move is played on the open game, which can be returned to",
  "moves=c3c4&id=2&at=2",
  async (page) => {
    await paste(page, "兵三进一");
    assert.equal(await parameter(page, "moves"), "h2e2 h9g7 g3g4");
    await press(page, "Back to the game");
    assert.equal(await text(page, "#now h2"), "1… 马８进７");
  },
);

pageTest(
  "a move is played on the set-up",
  "game=xiangqi&moves=h2e2&pattern=Ke0 Ri0 kd9&turn=black",
  async (page) => {
    await paste(page, "将４进１");
    assert.equal(await pieceOn(page, "d8"), "k");
    assert.equal(await pieceOn(page, "e2"), undefined);
  },
);

pageTest(
  "a bad move is marked itself, in view and in Chinese, and the board stays",
  "moves=c3c4",
  async (page) => {
    const good = "1. 炮二平五 马８进７ 2. 马二进三 车９平８ 3. ";
    await paste(page, `${good}马二进三 卒３进１`);
    assert.deepEqual(await texts(page, "#paste mark"), ["马二进三"]);
    assert.match(await text(page, "#paste .quotation"), /3\. 马二进三 卒/);
    assert.doesNotMatch(await text(page, "#paste .error"), /[a-z]{2}/);
    assert.ok(await isInView(page, "#paste mark"));
    assert.equal(await page.$eval("[name=paste]", (box) => box.selectionStart), good.length);
    assert.equal(await parameter(page, "moves"), "c3c4");
    await assertAccessible(page);
  },
  { ...CHINESE, viewport: { width: 320, height: 568 } },
);

pageTest(
  "a game that is read only in part says so, and keeps its text",
  "moves=e4",
  async (page) => {
    const pasted = '[White "Ada"]\n\n1. d4 d5 2. Ke3 e5 *\n\n[White "Ben"]\n\n1. c4 *';
    await paste(page, pasted);
    assert.deepEqual(await texts(page, "#line .move"), ["1.d4", "d5"]);
    assert.match(await text(page, "#paste .warning"), /2 games.*illegal move.*Ke3/s);
    assert.equal(await page.inputValue("[name=paste]"), pasted);
  },
);

pageTest(
  "a pasted game shows its novelty, and its own copy is no precedent",
  "moves=e4",
  async (page) => {
    await paste(page, OWN);
    // The address alone must be enough, as it is all that a new tab has.
    await page.evaluate(() => sessionStorage.clear());
    await page.reload();
    assert.match(await text(page, "#novelty .known"), /^兵七进一1 game · 0%$/);
    assert.deepEqual(await texts(page, "#novelty .player"), ["张三", "赵六"]);
    await assertAccessible(page);
    await press(page, "4. 兵三进一");
    assert.equal(await parameter(page, "ply"), "7");
    await page.click("#novelty a");
    await settled(page);
    await press(page, "Find the novelty");
    assert.equal(await text(page, "#novelty h2 button"), "4. 兵七进一");
  },
);

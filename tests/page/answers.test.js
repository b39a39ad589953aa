// What the table and the list say, where they find nothing, and where a filter is wrong.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { QIKU, assertAccessible, settled } from "./harness.js";
import { CHINESE, enter, parameter, pgn, press, testsOn, text, texts, total } from "./searching.js";

const CAPTURE = "1. 炮二平五 马８进７ 2. 炮五进四 马７进５";
const AFTER_CAPTURE = "KRRNNCBBAAPPPPP v KRRNNCCBBAAPPPP";
const game = (Red, Black, year, Result, moves) =>
  pgn({ Red, Black, Date: `${year}.01.01`, Result }, moves);
const pageTest = testsOn([
  game("李华", "王明", 2001, "1-0", CAPTURE),
  game("张三", "李华", 2002, "0-1", "1. 炮二平五 炮８平５ (1... 马２进３ 2. 马二进三)"),
  game("王明", "李华", 2003, "1/2-1/2", "1. 炮二平五 卒７进１"),
  game("赵六", "张三", 2004, "1-0", "1. 相三进五"),
  pgn({ White: "Ada", Black: "Ben", Result: "1-0", TimeControl: "180+2" }, "1. e4 e5"),
]);
const bar = (page) => page.getAttribute("#explorer tfoot .results", "aria-label");

pageTest(
  "a player's score counts wins with either colour",
  "moves=h2e2&player=李华",
  async (page) => {
    assert.equal(await bar(page), "Won 2 · Drawn 1 · Lost 0");
    assert.equal(await text(page, "#explorer tfoot .points"), "83%");
    await assertAccessible(page);
    await press(page, "Black");
    await enter(page, "opponent", "张三");
    assert.equal(await text(page, "#explorer h3"), "Results of 李华");
    assert.equal(await bar(page), "Won 1 · Drawn 0 · Lost 0");
  },
);

for (const [from, query] of [
  ["a line", "moves=h2e2"],
  ["a game", "id=1&at=1"],
]) {
  pageTest(`setting up from ${from} keeps the side to move`, query, async (page) => {
    await press(page, "Set up");
    await page.reload();
    await settled(page);
    await assertAccessible(page);
    await press(page, "Search this position");
    await page.waitForSelector("#explorer");
    assert.equal(await total(page), "3 games");
  });
}

pageTest(
  "material is the ending that the line's games reach",
  `game=xiangqi&material=${AFTER_CAPTURE}`,
  async (page) => {
    for (const move of ["炮二平五", "马８进７"]) {
      assert.equal(await total(page), "1 game");
      assert.deepEqual(await texts(page, "#explorer tbody th"), [move]);
      await press(page, move);
    }
    await page.click("#games li a");
    assert.equal(await text(page, "#now h2"), "2… 马７进５");
  },
);

pageTest("exploring from a variation finds its game", "id=2&at=4", async (page) => {
  await press(page, "Explore from here");
  assert.equal(await total(page), "1 game");
  assert.deepEqual(await texts(page, "#explorer tbody th"), ["马二进三"]);
});

for (const [query, hints] of [
  ["game=xiangqi&player=Ada", ["Under Chess1 game", "Without “Player: Ada”4 games"]],
  ["moves=h2e2 b9c7", ["One move earlier3 games", "In variations too1 game"]],
  ["moves=b2e2", ["One move earlier4 games", "Mirrored too3 games"]],
  [
    "moves=g0e2&to=2002",
    ["One move earlier2 games", "In any position2 games", "Without “To year: 2002”1 game"],
  ],
]) {
  pageTest(`an empty list offers what would fill it: ${query}`, query, async (page) => {
    assert.deepEqual(await texts(page, ".hints button"), hints);
    await assertAccessible(page);
    await page.click(".hints button");
    assert.ok(hints[0].endsWith(await total(page)));
  });
}

for (const [query, name, words] of [
  ["min-elo=高", "min-elo", /“高”不是整数.*2400/],
  ["from=2020&to=1990", "from", /截止年份/],
  ["min-plies=9&max-plies=2", "min-plies", /最多着数/],
  ["min-elo=2600&max-elo=2400", "min-elo", /最高等级分/],
  ["opening=平风马", "opening", /屏风马/],
  ["material=车", "material", /士象全/],
  ["sequence=炮二平五 好棋", "sequence", /“好棋”/],
  ["player=？&colour=black", "player", /不是姓名/],
]) {
  pageTest(
    `a wrong filter is explained at its field: ${query}`,
    `moves=h2e2&${query}`,
    async (page) => {
      assert.match(await text(page, `label:has([name=${name}][aria-invalid]) + .error`), words);
      assert.doesNotMatch(await text(page, "#filters .error"), /\b(?!qiku)[a-z]{2}/);
      await press(page, "去修改");
      assert.equal(await page.evaluate(() => document.activeElement.name), name);
      if (name === "sequence") await assertAccessible(page);
      await enter(page, name, "");
      assert.deepEqual(await texts(page, ".error"), []);
    },
    CHINESE,
  );
}

pageTest(
  "games are chosen by speed, and by ending in mate",
  "moves=e4&speed=rapid",
  async (page) => {
    assert.equal(await total(page), "0 games");
    await page.selectOption("[name=speed]", "Blitz");
    assert.equal(await total(page), "1 game");
    await page.getByLabel("Ends in mate").check();
    assert.equal(await total(page), "0 games");
  },
);

pageTest("each search has a title of its own", "moves=h2e2&player=李华", async (page) => {
  assert.equal(await page.title(), "李华 · Central Cannon Opening · 1. 炮二平五 · qiku 棋库");
  await page.click("#games li a");
  await settled(page);
  assert.equal(await page.title(), "王明 – 李华 · 2003-01-01 · 1. 炮二平五 · qiku 棋库");
});

pageTest("counts follow the database without a reload", "moves=e4", async (page, { folder }) => {
  writeFileSync(join(folder, "more.pgn"), pgn({ White: "Cy", Black: "Di" }, "1. e4 c5"));
  execFileSync(QIKU, ["--db", "games.db", "index", "more.pgn"], { cwd: folder, stdio: "pipe" });
  await page.waitForSelector("#tabs button:has-text('Chess2')");
  assert.equal(await total(page), "2 games");
  assert.equal(await parameter(page, "moves"), "e2e4");
});

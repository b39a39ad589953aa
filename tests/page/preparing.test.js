// Preparing for an opponent: openings by name, suggestions, the report, books and sheets.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { assertAccessible } from "./harness.js";
import {
  CHINESE,
  download,
  keys,
  parameter,
  pgn,
  press,
  testsOn,
  text,
  texts,
  total,
} from "./searching.js";

const game = (Red, Black, year, Result, moves) =>
  pgn({ Red, Black, Date: `${year}.01.01`, Result }, moves);
const pageTest = testsOn([
  game(
    "许银川",
    "吕钦",
    2001,
    "1-0",
    "1. 炮二平五 {中炮} 马８进７ (1... 炮２平５) 2. 马二进三 马２进３",
  ),
  game("广东 许银川", "徐天红", 2002, "0-1", "1. 炮二平五 炮８平５ 2. 马二进三"),
  game("吕钦", "许银川", 2003, "1/2-1/2", "1. 相三进五 炮８平４"),
  pgn({ White: "Ada", Black: "Ben" }, "1. e4 e5"),
]);

function readXqf(path) {
  const here = (name) => fileURLToPath(new URL(name, import.meta.url));
  const env = { ...process.env, PYTHONPATH: here("node_modules/.python") };
  return JSON.parse(execFileSync("python3", [here("read-xqf.py"), path], { env }));
}
const options = (page, name) =>
  page.$$eval(`dialog [name=${name}] option`, (all) => all.map(({ value }) => value));

for (const [locale, board, next] of [
  ["zh-CN", "B00中炮局", "D00顺炮局"],
  ["zh-TW", "B00中炮局", "D00順炮局"],
  ["en", "B00Central Cannon Opening", "D00Same-Direction Cannons"],
]) {
  pageTest(
    `openings are named on the board and in the table, in ${locale}`,
    "moves=h2e2",
    async (page) => {
      assert.equal(await text(page, "#line-head h2"), board);
      assert.ok((await text(page, "#explorer tbody")).includes(next));
    },
    { locale },
  );
}

pageTest(
  "a player is chosen by initials, and an opening by part of its name",
  "moves=h2e2",
  async (page) => {
    await page.fill("[name=player]", "x");
    await page.waitForSelector("[role=option]");
    assert.deepEqual(await texts(page, "[role=option] span"), ["许银川", "徐天红"]);
    await assertAccessible(page);
    await keys(page, "ArrowDown", "Enter");
    assert.equal(await parameter(page, "player"), "许银川");
    assert.equal(await total(page), "2 局");
    await page.fill("[name=opening]", "屏風");
    await page.getByRole("option", { name: "中炮对屏风马" }).click();
    assert.deepEqual(await texts(page, "#games .player.black"), ["吕钦"]);
  },
  CHINESE,
);

pageTest(
  "the report opens in the page's language, styled, and can be saved",
  "id=3&player=吕钦",
  async (page) => {
    await press(page, "對手報告");
    await page.fill("dialog [name=player]", "胡荣华");
    await press(page, "檢視報告");
    assert.match(await text(page, "dialog label + .error"), /找不到 胡荣华/);
    await assertAccessible(page);
    await page.fill("dialog [name=player]", "xyc");
    await page.getByRole("option", { name: "許銀川" }).click();
    const [report] = await Promise.all([page.waitForEvent("popup"), press(page, "檢視報告")]);
    assert.match(await report.textContent("header"), /許銀川.*3 局/s);
    assert.equal(await report.getAttribute("html", "lang"), "zh-Hant");
    assert.equal(await report.$eval(".bar", (bar) => getComputedStyle(bar).display), "flex");
    const saved = await download(page, "下載");
    assert.equal(saved.name, "許銀川.html");
    assert.match(saved.text, /<h1>.*許銀川/);
  },
  { locale: "zh-TW" },
);

pageTest("only the choices that can work are offered", "moves=e4", async (page) => {
  await press(page, "Download");
  assert.deepEqual(await options(page, "format"), ["pgn", "text", "jsonl", "csv", "parquet"]);
  assert.equal(await page.locator("dialog :is([name=rows], [name=lossy])").count(), 0);
  await page.selectOption("dialog [name=output-encoding]", "GBK");
  assert.ok(!(await options(page, "notation")).includes("figurine"));
  await page.selectOption("dialog [name=format]", "jsonl");
  assert.deepEqual(await options(page, "output-encoding"), []);
  await page.check("dialog [name=rows]");
  assert.equal((await download(page)).text.trim().split("\n").length, 2);
  await page.check("dialog [value=book]");
  assert.deepEqual(await options(page, "format"), ["bin", "epd", "pgn"]);
});

pageTest("another program reads a game that is saved as XQF", "id=1&at=1", async (page) => {
  await page.click("#game footer >> text=Download");
  await page.selectOption("dialog [name=format]", "xqf");
  assert.deepEqual(readXqf((await download(page)).path), {
    red: "许银川",
    comment: "中炮",
    lines: ["h2e2 h9g7 h0g2 b9c7", "h2e2 b7e7"],
  });
});

pageTest(
  "a book holds the matching games, and a wrong depth is explained",
  "moves=h2e2",
  async (page) => {
    await press(page, "下载");
    await page.check("dialog [value=book]");
    await page.selectOption("dialog [name=format]", "xqf");
    await page.fill("dialog [name=depth]", "深");
    await press(page, "下载");
    assert.match(await text(page, "dialog label + .error"), /“深”不是整数.*例如：20/);
    await page.fill("dialog [name=depth]", "２");
    const book = await download(page, "下载");
    assert.deepEqual(readXqf(book.path).lines.sort(), ["h2e2 h7e7", "h2e2 h9g7"]);
  },
  CHINESE,
);

pageTest(
  "a sheet has a diagram of each position that matches, in the page's language",
  "moves=h2e2&notation=wxf",
  async (page) => {
    await press(page, "下载");
    await page.check("dialog [value=sheet]");
    const sheet = await download(page, "下载");
    assert.equal(sheet.name, "qiku.html");
    assert.equal(sheet.text.match(/黑方先行/g).length, 1);
    await page.getByText("另有 1 局的局面与前面重复").waitFor();
  },
  CHINESE,
);

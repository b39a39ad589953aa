// Both documents in Debian's Firefox: adding, upkeep, the board, a game, pasting and a report.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { assertAccessible, launchFirefox, serveGames, settled, watchFaults } from "./harness.js";
import { DAMAGED, isDrawn, put, SAMPLES } from "./keeping.js";

let server;
let browser;
let page;
let faults;
before(async () => {
  [server, browser] = await Promise.all([serveGames(), launchFirefox("zh-CN")]);
  page = await browser.newPage();
  await page.setViewport({ width: 1400, height: 900 });
  faults = watchFaults(page);
});
after(async () => {
  await Promise.all([browser?.close(), server?.stop()]);
  assert.deepEqual(faults, []);
});

const see = (text, selector = "body") =>
  page.waitForFunction(
    (wanted, within) => document.querySelector(within)?.innerText.includes(wanted),
    {},
    text,
    selector,
  );
const press = (label) => page.locator(`button::-p-text(${label})`).click();

test("files are added from the welcome", async () => {
  await page.goto(server.entrance);
  await page.waitForSelector(".welcome:not([hidden])");
  const samples = readdirSync(join(SAMPLES, "xiangqi"));
  const files = samples.map((name) => join(SAMPLES, "xiangqi", name));
  const [chooser] = await Promise.all([
    page.waitForFileChooser(),
    page.click(".drop-zone button:nth-child(2)"),
  ]);
  await chooser.accept([...files, put(server.folder, "练习.pgn", DAMAGED)]);
  await see(`从 ${files.length + 1} 个文件加入了`);
});

test("a problem shows its game, which is removed and brought back", async () => {
  await page.goto(`${server.address}library.html?view=problems`);
  await page.locator("summary").click();
  await see("车一进五", ".at-fault");
  await see("4 / 4", ".replay");
  await page.waitForFunction(isDrawn);
  await assertAccessible(page);
  await page.goto(`${server.address}library.html?view=remove&event=课堂`);
  await press("删除这 1 份棋谱");
  await see("没有符合条件的棋谱");
  await press("撤销");
  await see("将删除 1 份棋谱");
});

test("a piece is dragged, moves are pasted, and a game is read by keyboard", async () => {
  await page.goto(server.address);
  await settled(page);
  const middle = async (square) => {
    const piece = await page.$(`#board .piece[data-square=${square}]`);
    const { x, y, width, height } = await piece.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [from, [file]] = [await middle("h2"), await middle("e0")];
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(file, from[1], { steps: 4 });
  await page.mouse.up();
  await see("炮二平五", "#line");
  await page.type("[name=paste]", "H8+7 H2+3\n");
  await see("马二进三", "#line");
  await settled(page);
  await assertAccessible(page);

  await page.locator("#games a::-p-text(杨官璘)").click();
  await see("胡荣华", "#game");
  await page.keyboard.press("End");
  await see("炮２进４", "#game [aria-current]");
});

test("a report opens by its link", async () => {
  // In a tab of its own, as from the page. Its policy rightly refuses Firefox an icon.
  const report = await browser.newPage();
  const key = await page.evaluate(() => localStorage.getItem("key"));
  await report.goto(`${server.address}api/report?player=胡荣华&lang=zh-CN&key=${key}`);
  assert.equal(await report.$eval("h1", ({ textContent }) => textContent), "胡荣华");
});

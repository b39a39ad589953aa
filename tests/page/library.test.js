// Adding games and looking after them, in headless Chromium against the real binary.

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { assertAccessible, settled } from "./harness.js";
import { DAMAGED, drop, follow, isDrawn, libraryTests, open } from "./keeping.js";
import { press, put, SAMPLES, see } from "./keeping.js";

const libraryTest = libraryTests();

const MARKUP = "<img src=x onerror=window.ran=1>";
const game = (red, result, moves = "1. 炮二平五 马８进７") =>
  `[Red "${red}"]\n[Black "李华"]\n[Date "2001.05.01"]\n[Result "${result}"]\n\n${moves} ${result}\n\n`;
/** Records 1 and 2 are copies that disagree, and 4 is damaged. */
const games = [game("王明", "1-0"), game("王明", "0-1"), game(MARKUP, "1-0"), DAMAGED].join("");

libraryTest(
  "a drop on the search page is added, and only once",
  { games },
  async (page, server) => {
    await settled(page);
    const file = put(server.folder, '新"局%41.txt', "1. 兵七进一 卒７进１");
    await drop(page, file, join(SAMPLES, "chess/fischer.zip"));
    await see(page, /个文件加入了 \d+ 份棋谱/);
    assert.ok(existsSync(join(server.folder, "games.db-files/1/新_局%41.txt")));
    await drop(page, file);
    await see(page, "1 个文件以前已经加入过");
    await see(page, "没有新的棋谱");
  },
);

libraryTest("a drop past the limit is refused before it is sent", {}, async (page, server) => {
  const file = put(server.folder, "film.mp4", "");
  truncateSync(file, 5 * 2 ** 30);
  await see(page, "欢迎使用棋库");
  await drop(page, file);
  await see(page, "超过了每次 4 GiB");
  assert.ok(!existsSync(join(server.folder, "games.db-page")));
});

libraryTest("a drop that is stopped adds nothing", {}, async (page, server) => {
  await see(page, "欢迎使用棋库");
  await page.route("**/api/upload?*", () => {});
  await drop(page, SAMPLES);
  await see(page, "正在复制文件");
  await assertAccessible(page);
  await press(page, "停止");
  await see(page, "这批文件都没有加入");
  assert.ok(!existsSync(join(server.folder, "games.db-files")));
});

libraryTest("a followed folder's new games show with no reload", {}, async (page, server) => {
  put(server.folder, "俱乐部/a.pgn", game("王明", "1-0"));
  await press(page, "跟踪文件夹…");
  await page.waitForFunction(isDrawn);
  const path = page.getByLabel("文件夹路径");
  await path.fill(join(server.folder, "nowhere"));
  await path.press("Enter");
  await see(page, "找不到文件夹");
  await path.fill(`"${server.folder}"`);
  await path.press("Enter");
  await press(page, "俱乐部");
  await see(page, "0 个子文件夹、1 个文件");
  await assertAccessible(page);
  await press(page, "跟踪此文件夹");
  await see(page, "加入了 1 份棋谱");

  await follow(page, "查棋谱");
  await see(page.locator("#games"), "王明");
  put(server.folder, "俱乐部/2002/b.pgn", game("张三", "0-1"));
  await see(page.locator("#games"), "张三");
  await see(page.locator("#tabs"), /^2$/);
});

/** Leads from the welcome to the one suggestion that a misspelt copy makes. */
async function suggestJoin(page, server) {
  const classics = join(SAMPLES, "chess/classics-1252.pgn");
  const misspelt = readFileSync(classics, "latin1").replaceAll("Topalov, Veselin", "Topolov, V");
  await see(page, "欢迎使用棋库");
  await drop(page, classics, put(server.folder, "again.pgn", misspelt));
  await follow(page, /^1\s*对名字可能是同一人/);
  await see(page, "有 1 局棋");
}

libraryTest("a wrong suggestion is dismissed, and that is undone", {}, async (page, server) => {
  await suggestJoin(page, server);
  await press(page, "不是同一人");
  await see(page, "没有合并建议");
  await press(page, "撤销");
  await see(page, "共 1 对");
});

libraryTest("a suggested join shows its evidence, and can be split", {}, async (page, server) => {
  await suggestJoin(page, server);
  await assertAccessible(page);
  await page.getByLabel("全选本页").check();
  await press(page, "合并所选（1）");
  await see(page, "没有合并建议");
  await open(page, "view=players&name=topal");
  await press(page, /^分开/);
  await see(page, "分成了另一位棋手");
  await open(page, "view=players&tab=suggested");
  await see(page, "共 1 对");
});

libraryTest(
  "a player's links lead to the game that the player plays",
  { games: `${games}[White "Ada"]\n[Black "李华"]\n\n1. e4 e5 *\n` },
  async (page) => {
    await open(page, "view=players&name=李华");
    assert.deepEqual(await page.locator(".player-row .actions small").allTextContents(), [
      "象棋",
      "国际象棋",
    ]);
    await open(page, "view=players&name=Ada");
    await follow(page, /^对局$/);
    await see(page.locator("#games-head"), /^1 局$/);
  },
);

libraryTest(
  "a list's last page keeps the focus",
  { games: Array.from({ length: 25 }, (_, index) => game(`Ada ${index}`, "1-0")).join("") },
  async (page) => {
    await open(page, "view=remove&player=李华");
    await page.getByRole("button", { name: "最后一页" }).press("Enter");
    await see(page, "2 / 2");
    assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "最后一页");
  },
);

libraryTest("a tag is corrected and undone by keyboard", { games }, async (page) => {
  await open(page, "view=record&id=2");
  const date = page.getByRole("textbox", { name: "日期" });
  await date.fill("去年");
  await date.press("Enter");
  await see(page, "“去年”不是日期");
  assert.equal(await date.getAttribute("aria-invalid"), "true");
  await date.fill("２００１年６月");
  await date.press("Enter");
  await see(page, "文件里是“2001.05.01”");
  assert.equal(await date.inputValue(), "2001-06");
  assert.ok(await date.evaluate((box) => box === document.activeElement));
  await page.getByRole("button", { name: "撤销" }).press("Enter");
  await page.getByText("文件里是").waitFor({ state: "detached" });
  assert.equal(await date.inputValue(), "2001-05-01");
});

libraryTest("copies are split, and joined again by their numbers", { games }, async (page) => {
  await open(page, "view=copies");
  await page.getByRole("button", { name: "不是同一局" }).first().dblclick();
  await see(page, "没有符合条件的重复棋谱");
  await open(page, "view=record&id=1");
  await page.getByText("指定两份棋谱是同一局").click();
  await page.getByLabel("另一份的编号").fill("＃２");
  await press(page, "算作同一局");
  await see(page.locator(".conflict"), "黑胜");
  await open(page, "view=history");
  assert.equal(await page.locator(".rows li").count(), 2);
});

libraryTest("a removal is undone though its file is gone", { games }, async (page, server) => {
  await open(page, "view=remove&game=xiangqi&player=王明&unique=true");
  await see(page, "将删除 2 份棋谱");
  await press(page, "删除这 2 份棋谱");
  await see(page, "没有符合条件的棋谱");
  rmSync(join(server.folder, "games.pgn"));
  await follow(page.locator("#views"), "修改记录");
  await press(page, "撤销");
  await see(page, "还没有修改");
  await open(page, "view=copies&conflicts=true");
  await see(page, "王明 – 李华");
});

libraryTest(
  "a read-only library offers no change",
  { games, serve: ["--read-only"] },
  async (page) => {
    for (const view of ["home", "copies", "record&id=1", "remove&id=1"]) {
      await open(page, `view=${view}`);
      await see(page, "棋库以只读方式打开");
      const enabled = page.locator("#view button:enabled:not(.icon)", { hasNotText: "下载" });
      assert.deepEqual(await enabled.allTextContents(), []);
    }
  },
);

libraryTest("without the token there is only an explanation", { games }, async (page, server) => {
  await settled(page);
  assert.ok(!page.url().includes("token"));
  assert.equal(await page.evaluate(() => document.cookie), "");
  await page.context().clearCookies();
  await page.goto(server.address);
  await see(page, "只对主人开放");
  await assertAccessible(page);
});

const VIEWS =
  "home lists problems players files copies record&id=3 remove&player=李华 history".split(" ");
for (const [locale, colorScheme, width] of [
  ["zh-CN", "light", 1280],
  ["zh-TW", "dark", 320],
  ["en", "light", 320],
]) {
  const options = { games, locale, colorScheme, viewport: { width, height: 700 } };
  libraryTest(`every view is accessible: ${locale}, ${width} px`, options, async (page) => {
    for (const view of VIEWS) {
      await open(page, `view=${view}`);
      if (view === "problems") await page.locator("summary").first().click();
      await page.locator(view === "problems" ? ".at-fault" : "h1").waitFor();
      await page.waitForFunction(isDrawn);
      await assertAccessible(page);
      const state = () => [document.documentElement.scrollWidth - innerWidth, window.ran];
      assert.deepEqual(await page.evaluate(state), [0, undefined], view);
    }
  });
}

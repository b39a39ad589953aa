// A coach enters a pupil's game, annotates it, makes a lesson and finds it all again, in Chinese and
// with only the browser.

import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { assertAccessible, clickSquares, serve, settled } from "./harness.js";
import { drop, follow, libraryTests, open, press, put, see } from "./keeping.js";
import { keys, paste, pgn, pieceOn, text, texts } from "./searching.js";

/** Six mates by 马后炮, each with a soldier on another file. */
const MATES = ["P8", "1P7", "2P6", "3P5", "5P3", "6P2"].map((soldier, index) =>
  pgn(
    {
      Event: `杀法${index + 1}`,
      FEN: `4k4/9/4N4/9/${soldier}/9/9/C8/9/3K5 w - - 0 1`,
      Result: "1-0",
    },
    "1. 炮九平五",
  ),
);
const GAME = pgn(
  { Red: "李华", Black: "王明" },
  "1. 炮二平五 {中炮} 马８进７ 2. 马二进三 车９平８",
);
const NOTE = "<b>先出车</b>更好";
const libraryTest = libraryTests();
const LAPTOP = { viewport: { width: 1280, height: 800 } };

async function followFolder(page, path) {
  await open(page, "view=home");
  await press(page, "跟踪文件夹…");
  await page.locator(".trail").waitFor();
  await page.locator("[name=path]").fill(path);
  await press(page, "跟踪此文件夹");
}

async function assertLessonIsWhole(page) {
  await open(page, "view=lists&name=第一课");
  await page.locator(".list-item").nth(5).waitFor();
  await follow(page, "1. 小明 – 小红");
  assert.equal(await text(page, "#now .own.comment"), NOTE);
  assert.deepEqual(await texts(page, "#game .move.own"), ["2.兵七进一", "卒７进１"]);
}

libraryTest(
  "a lesson is made, printed, practised and found again",
  LAPTOP,
  async (page, server) => {
    put(server.folder, "书/杀法.pgn", MATES.join(""));
    await followFolder(page, join(server.folder, "书"));
    await see(page, "加入了 6 份棋谱");
    await follow(page, "查棋谱");
    await settled(page);
    for (const move of ["h2 e2", "h9 g7", "h0 g2"]) await clickSquares(page, ...move.split(" "));
    await press(page, "存为棋谱");
    await page.getByRole("textbox", { name: "红方" }).fill("小明");
    await page.getByRole("textbox", { name: "黑方" }).fill("小红");
    await page.getByRole("textbox", { name: "日期" }).fill("上周");
    await page.keyboard.press("Enter");
    await see(page, "“上周”不是日期");
    await page.getByRole("textbox", { name: "日期" }).fill("2024年5月1日");
    await page.keyboard.press("Enter");
    await see(page.locator("#game"), "小明");

    await press(page, "写笔记");
    await keys(page, "ArrowRight", "ArrowRight");
    await clickSquares(page, "c3", "c4");
    await see(page.locator("#note-editor"), "2. 兵七进一");
    await settled(page);
    await clickSquares(page, "g6", "g5");
    await see(page.locator("#note-editor"), "卒７进１");
    await keys(page, "m");
    await page.locator("#note-editor textarea").fill(NOTE);
    await press(page.locator("#note-editor"), "保存");
    await see(page.locator("#now .own"), NOTE);
    await assertAccessible(page);
    await press(page.locator("#game"), "加入清单");
    await page.getByLabel("清单名称").fill("第一课");
    await page.keyboard.press("Enter");
    await see(page, "往“第一课”里加了 1 项");

    await press(page, "关闭");
    await page.selectOption("#filters [name=theme]", "马后炮");
    await see(page.locator("#games-head"), "6 局");
    await press(page.locator("#games-head"), "加入清单");
    await press(page.locator("dialog"), /^加入$/);
    await see(page, "加了 5 项");

    await follow(page, /^清单$/);
    await follow(page, "第一课");
    await press(page, "打印习题");
    await page.getByLabel("对局名称只印在答案里").check();
    await page.getByLabel("打乱顺序").check();
    const [sheet] = await Promise.all([
      page.waitForEvent("download"),
      press(page.locator("dialog"), /^下载$/),
    ]);
    const printed = readFileSync(await sheet.path(), "utf8");
    assert.equal(printed.match(/<figure/g).length, 6);
    assert.ok(!printed.includes("<b>先出车") && printed.includes("先出车"));
    await press(page.locator("dialog"), "关闭");
    await assertAccessible(page);

    await follow(page, "逐题练习");
    await press(page, "下一题");
    assert.doesNotMatch(await text(page, "#practice"), /炮九平五/);
    await clickSquares(page, "a2", "a3");
    await see(page, "不是谱着");
    assert.equal(await pieceOn(page, "a2"), "C");
    await settled(page);
    await clickSquares(page, "a2", "e2");
    await see(page, "走对了");
    await assertAccessible(page);

    renameSync(join(server.folder, "书"), join(server.folder, "新书"));
    await followFolder(page, join(server.folder, "新书"));
    await see(page, "1 个文件");
    await assertLessonIsWhole(page);
    await open(page, "view=history");
    const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "备份笔记")]);

    const anew = await serve(join(server.folder, "new.db"));
    try {
      await page.goto(anew.entrance);
      await see(page, "欢迎使用棋库");
      await drop(page, join(server.folder, "新书"), join(server.folder, "games.db-files"));
      await see(page, "加入了 7 份棋谱");
      await open(page, "view=history");
      await page.locator("[type=file]").setInputFiles(await saved.path());
      await see(page, "已导入");
      await assertLessonIsWhole(page);
    } finally {
      await anew.stop();
    }
  },
);

libraryTest(
  "a typed note outlives a reload, a second tab and a stopped server",
  { games: GAME },
  async (page, server) => {
    const address = `${server.address}?id=1&at=1&annotate=true`;
    const box = (tab) => tab.locator("#note-editor textarea");
    const save = (tab) => press(tab.locator("#note-editor"), "保存");
    await page.goto(address);
    await box(page).fill("第一页");
    await page.reload();
    await settled(page);
    assert.equal(await box(page).inputValue(), "第一页");

    const other = await page.context().newPage();
    await other.goto(address);
    await box(other).fill("第二页");
    await save(other);
    await see(other.locator("#now .own"), "第二页");
    await other.close();

    await save(page);
    await see(page, "刚在别处改过");
    await see(page.locator("#now .own"), "第二页");
    await page.route("**/api/**", (route) => route.abort());
    await save(page);
    await see(page, "还留在草稿里");
    await page.unrouteAll();
    await open(page, "view=lists");
    await follow(page, "李华 – 王明");
    await settled(page);
    await save(page);
    await see(page.locator("#now .own"), "第一页");
    assert.deepEqual(await texts(page, "#now .comment:not(.own)"), ["中炮"]);
  },
);

libraryTest(
  "a pasted game is saved with its players and comments",
  { games: MATES[0] },
  async (page) => {
    await settled(page);
    await paste(page, GAME);
    await clickSquares(page, "i0", "h0");
    await press(page, "存为棋谱");
    assert.equal(await page.getByRole("textbox", { name: "黑方" }).inputValue(), "王明");
    await press(page.locator("dialog"), "保存");
    await see(page.locator("#game .comment"), "中炮");
    await clickSquares(page, "c3", "c4");
    await press(page, "存为这局的变着");
    await see(page.locator("#game .move.own[aria-current]"), "兵七进一");
  },
);

libraryTest(
  "ideas are chosen from menus, and a game shows its themes",
  { games: MATES.join("") + GAME },
  async (page) => {
    const choose = async (name, value) => {
      await page.selectOption(`#filters [name=${name}]`, value);
      return text(page, "#games-head h2");
    };
    await page.getByText("按思路和着法找").click();
    for (const name of ["near", "then", "then-example", "within"])
      assert.ok(await page.isDisabled(`[name=${name}]`), name);
    assert.equal(await choose("mate-in", "1"), "6 局");
    await page.locator("#games a").first().click();
    await see(page.locator("#game .themes"), "马后炮");
    await press(page, "清除");
    await page.getByRole("searchbox", { name: "排除哪些" }).fill("杀法");
    await see(page.locator("#games-head"), /^1 局/);
    await press(page, "清除");
    await paste(page, "4k4/9/4N4/9/P8/9/9/C8/9/3K5 w");
    assert.equal(await choose("near", "1"), "6 局");
    assert.match((await texts(page, "#games a"))[0], /杀法1差 0 子/);
    assert.equal(await choose("then-example", "炮?平?"), "6 局");
    assert.equal(await choose("then-example", "兵七进一"), "0 局");
    await assertAccessible(page);
  },
);

libraryTest(
  "moves after a game's end are practised, and its last move has one comment",
  { games: GAME },
  async (page, server) => {
    const post = (address, body = {}) =>
      page.evaluate(
        async ([address, body]) => {
          const { post } = await import("./api.js");
          const [name, query] = address.split("?");
          await post(name, Object.fromEntries(new URLSearchParams(query)), JSON.stringify(body));
        },
        [address, body],
      );
    const moves = "h2e2 h9g7 h0g2 i9h9";
    await settled(page);
    await post(`note?id=1&moves=${moves}`, { comment: "末着" });
    await post(`note?id=1&moves=${moves} i0h0`);
    await post(`add-to-list?name=课&record=1&moves=${moves}`);

    await page.goto(`${server.address}?id=1&annotate=true`);
    await page.locator("#game .move.own").first().click();
    await settled(page);
    assert.equal(await page.locator("#note-editor textarea").inputValue(), "末着");

    // A draft's link leads to its move, although a variation has been added before that.
    await page.locator("#note-editor textarea").fill("草稿");
    await post("note?id=1&moves=h2e2 h7e7");
    await open(page, "view=lists");
    await follow(page, "李华 – 王明");
    await see(page.locator("#note-editor"), "车９平８");
    assert.equal(await page.locator("#note-editor textarea").inputValue(), "草稿");

    await page.goto(`${server.address}?practice=课`);
    await settled(page);
    await clickSquares(page, "i0", "h0");
    await see(page, "走对了");
  },
);

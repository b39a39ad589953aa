// From a folder of files to a clean library and a report, in Chinese, with only the browser.
// With $PICTURES naming a folder, it also takes the pictures of docs/page.md.

import assert from "node:assert/strict";
import { join } from "node:path";
import { assertAccessible, clickSquares, settled } from "./harness.js";
import { collection, drop, follow, isDrawn, libraryTests, press, see } from "./keeping.js";

/** `clip` is the part of the window that the manual shows. */
async function picture(page, name, clip) {
  if (!process.env.PICTURES) return;
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(process.env.PICTURES, name), clip });
}

const VIEW = { x: 200, y: 56, width: 980, height: 620 };
const tiles = (page) => page.locator(".tiles strong").allTextContents();

libraryTests()("a coach goes from a folder to a report", {}, async (page, server) => {
  await see(page, "欢迎使用棋库");
  await assertAccessible(page);
  await drop(page, collection(server.folder));
  await see(page, /从 \d+ 个文件加入了 34 份棋谱/);
  await see(page, "共 34 份棋谱");
  assert.deepEqual(await tiles(page), ["31", "1", "1", "0"]);
  await assertAccessible(page);
  await picture(page, "page-add.png", VIEW);

  await follow(page, "处问题");
  await page.getByText("我的棋谱/学生抄录/练习.pgn · 第 5 行").click();
  await see(page.locator(".replay"), "车９平８ 4 / 4");
  assert.equal(await page.locator(".at-fault mark").textContent(), "车一进五");
  await assertAccessible(page);
  await follow(page.locator(".problem"), "删除…");
  await see(page, "课堂练习");
  await press(page, "删除这 1 份棋谱");
  await see(page, "删除了编号");

  await follow(page.locator("#views"), "棋手");
  await page.getByLabel("查找棋手").fill("胡荣");
  await see(page, /^2 位棋手/);
  for (const name of ["胡荣华", "胡荣花"])
    await press(page.locator("li", { hasText: name }), "合并…");
  await press(page, "合并为 胡荣华");
  await see(page, /^1 位棋手/);
  await assertAccessible(page);

  // The pupil's copy has the wrong result too.
  await follow(page.locator("#views"), "重复棋谱");
  await page.getByLabel("只看有出入的").check();
  await see(page, /^1 局棋的记载有出入/);
  await page.waitForFunction(isDrawn);
  await assertAccessible(page);
  await picture(page, "page-copies.png", VIEW);
  await press(page, "以此为准：黑胜");
  await see(page, "没有符合条件的重复棋谱");
  await follow(page.locator("#views"), "添加棋谱");
  await see(page, "共 33 份棋谱");
  assert.deepEqual(await tiles(page), ["29", "0", "0", "0"]);

  await follow(page, "查棋谱");
  await settled(page);
  await clickSquares(page, "h2", "e2");
  await clickSquares(page, "h9", "g7");
  await see(page.locator("#line"), "马８进７");
  await assertAccessible(page);
  const narrow = page.viewportSize();
  await page.setViewportSize({ width: 1440, height: 760 });
  await picture(page, "page.png");
  await page.setViewportSize(narrow);

  await follow(page, "整理棋库");
  await follow(page, "生成对手报告");
  await page.getByLabel("查找棋手").fill("hurong");
  await see(page, /^1 位棋手/);
  const opened = page.context().waitForEvent("page");
  await follow(page.locator("li", { hasText: "胡荣华" }), "对手报告");
  const report = await opened;
  await see(report.locator("h1"), "胡荣华");
  assert.equal(await report.locator("html").getAttribute("lang"), "zh-Hans");
  await see(report, "杨官璘");
  await picture(report, "page-report.png", { ...VIEW, x: 100, y: 0 });
});

// The library's lists of work can be finished, and each change says what it touched.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertAccessible } from "./harness.js";
import { DAMAGED, SAMPLES, follow, libraryTests, open, press, see } from "./keeping.js";
import { pgn } from "./searching.js";

const libraryTest = libraryTests();
const OPENING = "1. 炮二平五 马８进７ 2. 马二进三 车９平８";
const games = Array.from({ length: 6 }, (_, index) =>
  pgn(
    {
      Red: "李华",
      Black: `对手${"甲乙丙丁戊己"[index]}`,
      Event: "联赛",
      Date: `200${index}.01.01`,
    },
    OPENING,
  ),
).join("");

libraryTest(
  "problems are accepted one by one, or all at once",
  { games: `${DAMAGED}\n${'[Variant "Atomic"]\n\n1. e4 *\n\n'.repeat(3)}` },
  async (page) => {
    await open(page, "view=problems");
    await page.locator("summary").first().click();
    await press(page, "就这样收下");
    await press(page, "全部忽略（3）");
    await see(page, "忽略了 3 处问题");
    await see(page, "没有问题");
    await press(page, "撤销");
    await see(page, "全部忽略（3）");
  },
);

libraryTest("a preview cannot be used while its filter is being typed", { games }, async (page) => {
  await open(page, "view=remove&player=李华");
  const isLocked = await page.getByLabel("赛事").evaluate((box) => {
    box.value = "杯赛";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    return document.querySelector("button.danger").closest("[inert]") !== null;
  });
  assert.ok(isLocked);
  await see(page, "没有符合条件的棋谱");
  await page.getByLabel("赛事").fill("联赛");
  await press(page, "删除这 6 份棋谱");
  await see(page.locator("#toast"), "李华 – 对手甲");
  await follow(page.locator("#views"), "修改记录");
  await page.getByText("还有 3 份").click();
  await see(page, "李华 – 对手己");
  await assertAccessible(page);
  await open(page, "view=remove&game=xiangqi&unique=true");
  assert.equal(await page.locator("button.danger").count(), 0);
});

// Each copy misspells one player, which suggests two joins.
const classics = readFileSync(join(SAMPLES, "chess/classics-1252.pgn"), "latin1");
const misspelt = classics
  .replaceAll("Topalov, Veselin", "Topolov, V")
  .replaceAll("Kieseritzky", "Kieseritsky");
libraryTest(
  "a tick outlives the rejection of another suggestion",
  { games: `${classics}\n${misspelt}` },
  async (page) => {
    await open(page, "view=players&tab=suggested");
    await see(page, "共 2 对");
    await page.locator(".suggestion input").first().check();
    await press(page.locator(".suggestion").last(), "不是同一人");
    await see(page, "共 1 对");
    await see(page, "合并所选（1）");
  },
);

libraryTest(
  "the library is downloaded whole, and changes of its files are named",
  { games },
  async (page, server) => {
    await open(page, "view=home");
    await press(page, "下载全部象棋棋谱…");
    await Promise.all([page.waitForEvent("download"), press(page.locator("dialog"), /^下载$/)]);
    await see(page.locator("dialog"), "qiku.pgn · 6 局");
    await press(page.locator("dialog"), "关闭");

    await press(page, "跟踪文件夹…");
    await page.locator(".trail").waitFor();
    await page.locator("[name=path]").fill(server.folder);
    await press(page, "跟踪此文件夹");
    await see(page, "跟踪的文件夹");
    writeFileSync(join(server.folder, "games.pgn"), games.replace(" 车９平８", ""));
    await page.locator("li", { hasText: "有了改动" }).getByRole("link").click({ timeout: 30_000 });
    await see(page, "现在少了 1 着");
    await see(page, /李华 – 对手甲.*4 着/);
    await assertAccessible(page);
    rmSync(join(server.folder, "games.pgn"));
    await follow(page, "不见了的文件");
    await see(page, "games.pgn");
  },
);

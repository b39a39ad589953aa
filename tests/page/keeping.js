// What the tests of the library's views share: a server and a Chinese page of their own for each.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchBrowser, serveGames, watchFaults } from "./harness.js";

export const SAMPLES = fileURLToPath(new URL("../../sample_data", import.meta.url));

/** A sample game as a pupil might copy it: a wrong character in a name, and the wrong result. */
export const MISCOPIED = new TextDecoder("gbk")
  .decode(readFileSync(join(SAMPLES, "xiangqi/yang-hu-1960-gbk.txt")))
  .replace("（先负）上海 胡荣华", "（先胜）上海 胡荣花")
  .replace("黑胜", "红胜");

/** Its third move cannot be played. */
export const DAMAGED = `[Event "课堂练习"]

1. 炮二平五 马８进７
2. 马二进三 车９平８
3. 车一进五 卒７进１
`;

/** Writes a file below a folder, and gives its path. */
export function put(folder, name, text) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** Makes a coach's folder: the sample data, and two files with slips in them. */
export function collection(inside) {
  const folder = join(inside, "我的棋谱");
  cpSync(SAMPLES, folder, { recursive: true });
  put(folder, "学生抄录/1960.txt", MISCOPIED);
  put(folder, "学生抄录/练习.pgn", DAMAGED);
  return folder;
}

/** Whether one of the library's views has all its answers. It runs in the page. */
export const isDrawn = () =>
  Boolean(document.querySelector("#view h1")) && !document.querySelector("[aria-busy=true]");

/** Gives the function that declares a test. `games` is PGN, and without it there is no database. */
export function libraryTests() {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser?.close());
  return (name, { games, serve = [], ...options }, run) =>
    test(name, async (context) => {
      const server = await serveGames(games, ...serve);
      const viewport = { width: 1180, height: 760 };
      const window = await browser.newContext({ locale: "zh-CN", viewport, ...options });
      context.after(() => window.close().then(server.stop));
      window.setDefaultTimeout(Number(process.env.TIMEOUT ?? 30_000));
      const page = await window.newPage();
      const faults = watchFaults(page);
      await page.goto(server.entrance);
      await run(page, server);
      assert.deepEqual(faults, []);
    });
}

export async function open(page, query) {
  await page.goto(new URL(`library.html?${query}`, page.url()).href);
  await page.waitForFunction(isDrawn);
}

export const see = (scope, text) => scope.getByText(text).first().waitFor();
export const press = (scope, name) => scope.getByRole("button", { name }).first().click();
export const follow = (scope, name) => scope.getByRole("link", { name }).first().click();

/** Drags files and folders from the desktop, and lets go over the page. */
export async function drop(page, ...files) {
  await page.locator("#drop-overlay").waitFor({ state: "attached" });
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
}

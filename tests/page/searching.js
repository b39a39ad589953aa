// What the tests of the search page share: a fresh page for each, and the ways to read it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { launchBrowser, serveGames, settled, watchFaults } from "./harness.js";

export const CHINESE = { locale: "zh-CN" };

export const pgn = (tags, moves) =>
  `${Object.entries(tags)
    .map(([name, text]) => `[${name} "${text}"]`)
    .join("\n")}\n\n${moves} ${tags.Result ?? "*"}\n\n`;

/**
 * Serves some games for the tests of one file. Gives the function that declares a test on a fresh
 * page, which must raise no script error and break no security policy.
 */
export function testsOn(games) {
  let server;
  let browser;
  before(async () => {
    [server, browser] = await Promise.all([serveGames(games.join("")), launchBrowser()]);
  });
  after(() => Promise.all([server?.stop(), browser?.close()]));
  return (name, query, run, { notation = "chinese", ...options } = {}) =>
    test(name, async (context) => {
      const viewport = { width: 1400, height: 900 };
      const page = await browser.newPage({ locale: "en-GB", viewport, ...options });
      context.after(() => page.close());
      const faults = watchFaults(page);
      // Most tests are of an English reader who has chosen Chinese notation.
      if (notation)
        await page.addInitScript((name) => (localStorage["notation-xiangqi"] ??= name), notation);
      page.setDefaultTimeout(Number(process.env.TIMEOUT ?? 15_000));
      await page.goto(`${server.entrance}&${query}`);
      await settled(page);
      await run(page, server);
      assert.deepEqual(faults, []);
    });
}

export async function texts(page, selector) {
  await settled(page);
  return page.locator(selector).allTextContents();
}
export async function pieceOn(page, square) {
  await settled(page);
  const piece = page.locator(`#board .piece[data-square=${square}]`);
  return (await piece.count()) ? piece.getAttribute("data-piece") : undefined;
}
export const total = async (page) => (await texts(page, "#games-head h2"))[0];
export const parameter = (page, name) =>
  page.evaluate((key) => new URLSearchParams(location.search).get(key), name);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
export async function enter(page, name, text) {
  await page.fill(`[name=${name}]`, text);
  await page.locator(`[name=${name}]`).blur();
}
export const text = async (page, selector) => (await texts(page, selector)).join(" ");

export async function paste(page, pasted) {
  await page.fill("[name=paste]", pasted);
  await page.press("[name=paste]", "Enter");
  await settled(page);
}

export async function keys(page, ...names) {
  for (const name of names) {
    await page.keyboard.press(name);
    await settled(page);
  }
}

/** Presses a dialog's button, and gives the file that it saves. */
export async function download(page, label = "Download") {
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  const path = await saved.path();
  return { name: saved.suggestedFilename(), path, text: readFileSync(path, "utf8") };
}

/** Whether the whole of an element can be seen, with nothing scrolled. */
export const isInView = (page, selector) =>
  page.locator(selector).evaluate(
    (element) =>
      new Promise((resolve) => {
        const tell = ([{ intersectionRatio }]) => resolve(intersectionRatio > 0.99);
        new IntersectionObserver(tell).observe(element);
      }),
  );

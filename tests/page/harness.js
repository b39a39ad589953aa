// Starts qiku on a few games and a browser on qiku, and works the board as a hand would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export const QIKU =
  process.env.QIKU ?? fileURLToPath(new URL("../../target/debug/qiku", import.meta.url));

export const TOKEN = "open-sesame";

/** Serves a database on a free port. A browser must first visit `entrance`, which has the token. */
export async function serve(database, ...options) {
  const server = spawn(QIKU, ["--db", database, "serve", "--port", "0", ...options], {
    stdio: ["ignore", "ignore", "pipe"],
    env: { ...process.env, QIKU_TOKEN: TOKEN },
  });
  const [announcement] = await once(createInterface(server.stderr), "line");
  const entrance = announcement.match(/http:[!-~]+/)?.[0];
  if (!entrance) throw new Error(announcement);
  const stop = () => server.kill() && once(server, "exit");
  return { address: new URL("/", entrance).href, entrance, stop };
}

/** Serves a new `folder`, with no database unless there is PGN for one. */
export async function serveGames(pgn, ...options) {
  const folder = mkdtempSync(join(tmpdir(), "qiku-page-"));
  if (pgn) {
    writeFileSync(join(folder, "games.pgn"), pgn);
    execFileSync(QIKU, ["--db", "games.db", "index", "games.pgn"], { cwd: folder, stdio: "pipe" });
  }
  const { stop, ...addresses } = await serve(join(folder, "games.db"), ...options);
  return {
    ...addresses,
    folder,
    async stop() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

function program(name) {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  return paths.find(existsSync) ?? assert.fail(`there is no ${name} on PATH`);
}

export const launchBrowser = () =>
  chromium.launch({
    executablePath: program("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });

/** Playwright drives only its own build of Firefox, and Puppeteer any. */
export const launchFirefox = (languages) =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: program("firefox-esr"),
    extraPrefsFirefox: { "intl.accept_languages": languages },
  });

/** Gives a list that fills with the page's script errors and breaches of its security policy. */
export function watchFaults(page) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (/Content.Security|Trusted/.test(message.text())) faults.push(message.text());
  });
  return faults;
}

/** Holds the page, as it stands, to WCAG 2.2 AA and to axe's best practices. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ rules: { "target-size": { enabled: true } } });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
  });
  assert.deepEqual(found, [], page.url());
}

/** Waits until every panel in view has its answer. */
export const settled = (page) =>
  page.waitForFunction(
    () =>
      document.querySelector("#games[aria-busy=false]") &&
      ![...document.querySelectorAll("[aria-busy=true]")].some((panel) => panel.checkVisibility()),
  );

/** The middle of a square on the screen, with Red or White at the bottom. */
function pointOf(page, square) {
  return page.locator("#board > svg").evaluate((board, [file, rank]) => {
    const topRank = board.querySelector(".surface.chess") ? 8 : 9;
    const { x, y } = new DOMPoint(
      "abcdefghi".indexOf(file) * 100,
      (topRank - rank) * 100,
    ).matrixTransform(board.getScreenCTM());
    return [x, y];
  }, square);
}

export async function clickSquares(page, ...squares) {
  for (const square of squares) await page.mouse.click(...(await pointOf(page, square)));
  await settled(page);
}

export async function tapSquares(page, ...squares) {
  for (const square of squares) await page.touchscreen.tap(...(await pointOf(page, square)));
  await settled(page);
}

export async function drag(page, from, to) {
  await page.mouse.move(...(await pointOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, to)), { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

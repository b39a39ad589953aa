// The search page without a mouse, and with a hasty one.

import assert from "node:assert/strict";
import { assertAccessible, clickSquares } from "./harness.js";
import { keys, parameter, pgn, pieceOn, testsOn, text, texts } from "./searching.js";

const pageTest = testsOn([
  ...Array.from({ length: 45 }, (_, index) =>
    pgn({ White: "Ada", Black: "Ben", Date: `${1950 + index}.01.01` }, "1. e4 e5 2. Nf3"),
  ),
  pgn({ Event: "Forks" }, "1. d4 (1. c4 e5 (1... c5)) d5 (1... Nf6)"),
]);
const focused = (page) =>
  page.evaluate(() => {
    const { ariaLabel, id, textContent } = document.activeElement;
    return ariaLabel || id || textContent;
  });
async function tabToBoard(page) {
  await page.focus("#controls button");
  await keys(page, "Shift+Tab");
}

pageTest(
  "the board is played from the keyboard, either way up",
  "moves=e4&flip=true",
  async (page) => {
    await tabToBoard(page);
    assert.equal(await text(page, "#board p"), "d7 Black pawn");
    await keys(page, "ArrowLeft", "Enter", "ArrowUp", "ArrowUp", "Space");
    assert.equal(await parameter(page, "moves"), "e2e4 e7e5");
    assert.match(await focused(page), /^Board/);
    await keys(page, "Escape", "ArrowLeft");
    assert.equal(await parameter(page, "ply"), "1");
  },
);

pageTest("a promotion is chosen from the keyboard", "fen=8/4P1k1/8/8/8/8/8/4K3 w", async (page) => {
  await tabToBoard(page);
  await keys(page, ...Array(5).fill("ArrowUp"), "Enter", "ArrowUp", "Enter", "Enter");
  assert.equal(await pieceOn(page, "e8"), "Q");
});

pageTest(
  "after a click on the board, the arrows still step through moves",
  "moves=e4",
  async (page) => {
    await clickSquares(page, "e7", "e5");
    await keys(page, "ArrowLeft");
    assert.equal(await parameter(page, "ply"), "1");
  },
);

pageTest("the focus outlasts what it was on", "moves=e4", async (page) => {
  await page.focus("#explorer tbody button");
  await keys(page, "Enter");
  assert.equal(await focused(page), "Nf3");
  await keys(page, "Enter");
  assert.equal(await focused(page), "explorer");
  await page.locator("#games li a").nth(2).focus();
  await keys(page, "Enter");
  assert.match(await focused(page), /1992/);
  await page.focus("#game .title button");
  await keys(page, "Enter");
  assert.equal(await focused(page), "study");
  await page.focus("[aria-label='Last page']");
  await keys(page, "Enter");
  assert.equal(await focused(page), "Last page");
  await page.focus("#tabs button");
  await keys(page, "Enter");
  assert.match(await focused(page), /^Xiangqi/);
});

pageTest(
  "the dialog keeps the focus, and Esc closes it and not the game",
  "id=1&at=2",
  async (page) => {
    await page.focus("#game footer >> text=Download");
    await keys(page, "Enter");
    await assertAccessible(page);
    await page.focus("dialog [name=format]");
    await keys(page, "ArrowDown");
    assert.equal(await page.evaluate(() => document.activeElement.value), "text");
    await page.focus("dialog .primary");
    await Promise.all([page.waitForEvent("download"), keys(page, "Enter")]);
    await keys(page, "Escape");
    await page.waitForSelector("dialog", { state: "detached" });
    assert.equal(await focused(page), "Download");
    assert.equal(await parameter(page, "id"), "1");
  },
);

pageTest("a double click plays one move, however slow it is", "game=chess", async (page) => {
  await page.locator("#explorer tbody tr").first().dblclick({ delay: 150 });
  assert.deepEqual(await texts(page, "#line .move"), ["1.e4"]);
  await page.goto(new URL("?id=46", page.url()).href);
  await page.locator(".fork button").first().dblclick({ delay: 150 });
  assert.equal(await text(page, "#now h2"), "1. d4");
});

pageTest(
  "paging has a first and a last page, and goes no further",
  "moves=e4&page=2",
  async (page) => {
    await page.dblclick("[aria-label='Next page']", { force: true });
    assert.deepEqual(await texts(page, "#pager span"), ["3 / 3"]);
    await page.click("[aria-label='First page']");
    assert.deepEqual(await texts(page, "#pager span"), ["1 / 3"]);
    await page.goto(page.url().replace("page=1", "page=9"));
    assert.deepEqual(await texts(page, "#pager span"), ["3 / 3"]);
  },
);

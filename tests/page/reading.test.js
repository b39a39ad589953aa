// Reading an annotated game, on screens of every size and with the server gone.

import assert from "node:assert/strict";
import { assertAccessible, clickSquares, settled } from "./harness.js";
import {
  isInView,
  keys,
  parameter,
  pgn,
  pieceOn,
  press,
  testsOn,
  text,
  texts,
} from "./searching.js";

const NOTE = "这一着是全局的关键，黑方必须先稳住中路，再图反击。".repeat(2);
const shuffles = (count) => "马二进三 马８进７ 马三退二 马７退８ ".repeat(count);
const pageTest = testsOn([
  pgn(
    { White: "Ada&nbsp;L", Black: "Ben" },
    `1. e4 {[%clk 0:02:59] [%eval 0.3]} e5 $22 {Only&nbsp;move [%cal Gg1f3,Rf1c4] [%csl Yd5]}
     2. Nf3 {[%eval #-3] [%clk 1:00:05] [%evp 1,2]} Nc6 3. Bc4 Bc5 4. O-O`,
  ),
  pgn(
    { Red: "李华", Black: "王明" },
    `${shuffles(30)} 炮二平五 {${NOTE}} 炮８平５ (马８进７) (马２进３)`,
  ),
  pgn(
    { Event: "大树" },
    `炮二平五 (兵七进一 卒７进１ (卒３进１ 兵七进一) ${shuffles(50)}) (相三进五) 炮８平５`,
  ),
  pgn({ Event: "长注" }, `{${NOTE.repeat(9)}} 炮二平五 炮８平５ 马二进三`),
]);

pageTest("commands, entities and glyphs are formatted or drawn", "id=1&at=1", async (page) => {
  assert.deepEqual(await texts(page, "#now .figure"), ["+0.30", "2:59 left"]);
  assert.doesNotMatch(await text(page, "#study"), /\[%|&nbsp|\$22/);
  await keys(page, "ArrowRight");
  assert.match(await text(page, "#now"), /e5⊙Zugzwang.*Only\smove$/);
  const colours = (shapes) => shapes.map((shape) => shape.dataset.colour);
  assert.deepEqual(await page.$$eval("#board .arrow", colours), ["G", "R"]);
  assert.deepEqual(await page.$$eval("#board .circled[data-square=d5]", colours), ["Y"]);
  await keys(page, "ArrowRight");
  assert.deepEqual(await texts(page, "#now .figure"), ["#-3", "1:00:05 left"]);
  assert.equal(await page.locator("#board .arrow").count(), 0);
});

for (const [width, height, colorScheme] of [
  [320, 568, "light"],
  [390, 664, "dark"],
  [667, 375, "light"],
  [820, 1100, "dark"],
  [1200, 700, "light"],
]) {
  pageTest(
    `${width}×${height} shows the move, its comment and every control`,
    "id=2&at=121",
    async (page) => {
      for (const selector of ["#board svg", "#controls", "#now h2", "#now .fork [aria-current]"])
        assert.ok(await isInView(page, selector), selector);
      assert.equal(await text(page, "#now .comment"), NOTE);
      assert.ok(await isInView(page, "#now .comment"));
      const clipped = (controls) =>
        controls
          .filter((control) => control.checkVisibility())
          .filter((control) => {
            const frame = control.closest("#game > *, .card") ?? document.documentElement;
            const isCut =
              control.getBoundingClientRect().right > frame.getBoundingClientRect().right + 1;
            return (
              isCut || (control.matches("button") && control.scrollWidth > control.clientWidth + 1)
            );
          })
          .map((control) => control.outerHTML);
      for (const next of ["Explore from here", "Set up", "Reset"]) {
        assert.deepEqual(
          await page.$$eval("button:not(.fork *), select, input, a.button", clipped),
          [],
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        await assertAccessible(page);
        await press(page, next);
        await settled(page);
      }
    },
    { viewport: { width, height }, colorScheme },
  );
}

pageTest(
  "a long comment and a novelty leave the game its controls",
  "id=4&novelty=true",
  async (page) => {
    for (const selector of ["#game header", "#game footer", "#now h2", "#novelty h2"])
      assert.ok(await isInView(page, selector), selector);
  },
  { viewport: { width: 1200, height: 700 } },
);

pageTest(
  "a big tree is folded, and unfolds on the way to the current move",
  "id=3",
  async (page) => {
    const folded = ["1.炮二平五", "1.兵七进一", "1.相三进五", "1…炮８平５"];
    assert.deepEqual(await texts(page, "#game .move"), folded);
    assert.deepEqual(await texts(page, ".fork button"), ["炮二平五", "兵七进一", "相三进五"]);
    await keys(page, "ArrowDown", "ArrowRight", "ArrowUp", "ArrowRight", "End");
    assert.equal(await text(page, "#game .variation .variation [aria-current]"), "2.兵七进一");
    assert.equal(await pieceOn(page, "c5"), "P");
    await assertAccessible(page);
    await keys(page, "m");
    assert.deepEqual(await texts(page, "#game .move"), folded);
    await press(page, "Variation 1. 兵七进一");
    await keys(page, "ArrowRight");
    assert.equal((await texts(page, "#game .move")).length, 206);
  },
);

pageTest("there is a way back to the game after branching", "id=1&at=3", async (page) => {
  await clickSquares(page, "d2", "d4");
  await clickSquares(page, "e5", "d4");
  assert.equal(await parameter(page, "moves"), "e2e4 e7e5 d2d4 e5d4");
  await page.reload();
  await press(page, "Back to the game");
  assert.match(await text(page, "#now h2"), /^1… e5/);
});

/**
 * Makes the page's requests fail until `window.isCutOff` is cleared. This is done in the page, since
 * a request can slip past `page.route` just after that is set.
 *
 * The next request for the status is left unsettled for good. Each waits for the one before, so
 * from then on no late answer takes the notice away, and no failure brings it back after Retry.
 */
const cutOff = (page) =>
  page.evaluate(
    () =>
      new Promise((pollingStopped) => {
        const { fetch } = window;
        window.isCutOff = true;
        window.fetch = async (address, options) => {
          if (address.startsWith("api/status")) return new Promise(() => pollingStopped());
          if (window.isCutOff) throw new TypeError("Failed to fetch");
          return fetch(address, options);
        };
      }),
  );

pageTest(
  "a loaded game outlives the server, and Retry takes up again",
  "id=1&at=1",
  async (page) => {
    await cutOff(page);
    await keys(page, "End");
    assert.deepEqual([await pieceOn(page, "g1"), await pieceOn(page, "f1")], ["K", "R"]);
    assert.equal(await text(page, "#game [aria-current]"), "4.O-O");
    assert.match(await text(page, "#connection"), /does not answer/);
    await assertAccessible(page);
    await press(page, "Explore from here");
    await settled(page);
    await page.evaluate(() => (window.isCutOff = false));
    await press(page, "Retry");
    assert.equal(await text(page, "#line [aria-current]"), "4.O-O");
    assert.equal(await text(page, "#connection"), "");
  },
);

pageTest("a request whose answer is no longer wanted is given up", "moves=e4", async (page) => {
  await page.route("**/api/explore*", () => {});
  await Promise.all([page.waitForRequest("**/api/explore*"), page.reload()]);
  const isExplore = (request) => request.url().includes("api/explore");
  const [given] = await Promise.all([
    page.waitForEvent("requestfailed", isExplore),
    press(page, "Set up"),
  ]);
  assert.equal(given.failure().errorText, "net::ERR_ABORTED");
});

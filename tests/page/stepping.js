// Times a move in an open game: `node stepping.js DATABASE ID`, with $QIKU naming an optimised build.
// It takes each fork at random, since entering and leaving variations is what costs.

import { launchBrowser, serve, settled } from "./harness.js";

const MOVES = 400;

/** Runs in the page. Each time is from the key until the frame that shows the move is drawn. */
async function walk(moves) {
  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const times = [];
  while (times.length < moves) {
    const forks = document.querySelectorAll(".fork button").length;
    for (let turns = Math.floor(Math.random() * forks); turns > 0; turns--) press("ArrowDown");
    await drawn();
    const [address, start] = [location.search, performance.now()];
    press("ArrowRight");
    if (location.search === address) press("Home");
    await drawn();
    times.push(performance.now() - start);
  }
  return times.sort((one, other) => one - other);
}

const [database, id] = process.argv.slice(2);
const [server, browser] = await Promise.all([serve(database), launchBrowser()]);
try {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const start = performance.now();
  await page.goto(`${server.entrance}&id=${id}`);
  await settled(page);
  console.log(`open\t${(performance.now() - start).toFixed(0)} ms`);
  console.log(`height\t${await page.$eval("#game .score", (score) => score.scrollHeight)} px`);
  const times = await page.evaluate(walk, MOVES);
  const places = { median: MOVES / 2, "95%": MOVES * 0.95, slowest: -1 };
  for (const [name, place] of Object.entries(places))
    console.log(`${name}\t${times.at(place).toFixed(1)} ms`);
} finally {
  await Promise.all([server.stop(), browser.close()]);
}

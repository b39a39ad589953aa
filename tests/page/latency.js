// Times the answer to a move: `node latency.js DATABASE GAME`, with $QIKU naming an optimised build.
// It follows the most played line, whose positions have the most games and so are the slowest.

import { serve, TOKEN } from "./harness.js";

const PLIES = 20;
const ROUNDS = 25;

const [database, game] = process.argv.slice(2);
const server = await serve(database);

async function ask(name, query) {
  const response = await fetch(`${server.address}api/${name}?${new URLSearchParams(query)}`, {
    headers: { Authorization: `Bearer ${TOKEN}` },
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** The three requests that the page sends together after a move. */
function answer(line) {
  const board = {
    game,
    notation: game === "chess" ? "san" : "chinese",
    ...(line.length > 0 && { moves: line.join(" ") }),
  };
  return Promise.all([
    ask("explore", board),
    ask("search", { ...board, unique: true, sort: "date" }),
    ask("position", board),
  ]);
}

try {
  const line = [];
  console.log("ply\tgames\tmedian ms\tslowest ms");
  while (line.length <= PLIES) {
    const times = [];
    let explored;
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      [explored] = await answer(line);
      times.push(performance.now() - start);
    }
    times.sort((one, other) => one - other);
    console.log(
      [line.length, explored.games, times[ROUNDS >> 1].toFixed(1), times.at(-1).toFixed(1)].join(
        "\t",
      ),
    );
    if (explored.moves.length === 0) break;
    line.push(explored.moves[0].coordinates);
  }
} finally {
  await server.stop();
}

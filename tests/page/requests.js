// Times what the pages ask for: `node requests.js DATABASE PLAYER`, with $QIKU naming an optimised
// build. The first answer is given apart, as it may fill what the server keeps.

import { serve, TOKEN } from "./harness.js";

const ROUNDS = 5;

const [database, player] = process.argv.slice(2);
const REQUESTS = [
  ["search", { unique: true, sort: "date" }],
  ["search", { unique: true, sort: "date", player }],
  ["explore", { player }],
  ["game", { id: 100 }],
  ["novelty", { id: 100 }],
  ["report", { player }],
  ["names/players", { text: player.slice(0, 2) }],
  ["people", {}],
  ["suggestions", {}],
  ["copies", {}],
  ["problems", {}],
  ["stats", {}],
];

const server = await serve(database);
try {
  console.log("first ms\tmedian ms\trequest");
  for (const [name, query] of REQUESTS) {
    const [path, times] = [`api/${name}?${new URLSearchParams(query)}`, []];
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      const response = await fetch(server.address + path, {
        headers: { Authorization: `Bearer ${TOKEN}` },
      });
      const answer = await response.text();
      if (!response.ok) throw new Error(`${path}: ${answer}`);
      times.push(performance.now() - start);
    }
    const [first] = times;
    times.sort((one, other) => one - other);
    console.log([first.toFixed(1), times[ROUNDS >> 1].toFixed(1), decodeURI(path)].join("\t"));
  }
} finally {
  await server.stop();
}

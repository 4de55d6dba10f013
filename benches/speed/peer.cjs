// boardgame.io under the same load as Adjutant, with a game whose only move adds to a counter.
// Prints its moves a second, the 99th percentile in ms, and the server's peak memory in MB.

const { fork } = require("node:child_process");
const { once } = require("node:events");
const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");

const [CLIENTS, SECONDS] = [50, 8];
const [storage, kilobytes, folder] = process.argv.slice(2);
/** A board that no move touches, of 50 bytes a piece. */
const pieces = Array.from({ length: 20 * Number(kilobytes) }, () => ({ owner: "green", status: "available", spent: 10 }));

async function serve() {
  const { FlatFile, Server } = require("boardgame.io/server");
  // With undo, each move would also store every earlier state of the turn.
  const game = { name: "counter", disableUndo: true, setup: () => ({ count: 0, pieces }), moves: { add: (/** @type {any} */ { G }) => void G.count++ } };
  const { app, db } = Server({ games: [game], origins: [], db: storage === "files" ? new FlatFile({ dir: folder }) : undefined });
  await db.connect();
  const listener = /** @type {any} */ (app).server.listen(0, "127.0.0.1", () => process.send?.(listener.address().port));
  process.on("message", () => process.send?.(process.resourceUsage().maxRSS / 1024));
}

/**
 * Makes one move after another in a match of its own, and gives the time of each.
 * @param {number} port
 * @param {string} match
 * @param {number} end
 */
async function play(port, match, end) {
  const socket = require("socket.io-client").io(`http://127.0.0.1:${port}/counter`, { transports: ["websocket"], forceNew: true });
  const answer = (/** @type {string} */ name) => new Promise((resolve) => socket.once(name, resolve));
  const times = [];
  socket.emit("sync", match, "0", undefined, 1);
  await answer("sync");
  for (let start = performance.now(); start < end; start = performance.now()) {
    socket.emit("update", { type: "MAKE_MOVE", payload: { type: "add", args: [], playerID: "0" } }, times.length, match, "0");
    await answer("update");
    times.push(performance.now() - start);
  }
  socket.close();
  return times;
}

async function measure() {
  const data = mkdtempSync(join(tmpdir(), "peer-"));
  const server = fork(__filename, [storage, kilobytes, data], { env: { ...process.env, NODE_ENV: "production" } });
  const [port] = await once(server, "message");
  const start = performance.now();
  const clients = Array.from({ length: CLIENTS }, (_, index) => play(port, `match-${index}`, start + 1000 * SECONDS));
  const times = (await Promise.all(clients)).flat().sort((a, b) => a - b);
  const rate = (1000 * times.length) / (performance.now() - start);
  server.send("memory");
  const [memory] = await once(server, "message");
  await Promise.all([once(server, "exit"), server.kill()]);
  rmSync(data, { recursive: true });
  console.log(JSON.stringify([rate, times[Math.floor(times.length * 0.99)], memory]));
}

if (folder) serve();
else measure();

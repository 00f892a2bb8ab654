// One world. Standard input brings its configuration, then the test's commands, one JSON value a line; each is
// answered by one line. The server ends when its input does, so that it never outlives a test.
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { Server } from "socket.io";
import { Database } from "./database.mjs";
import { Faults } from "./faults.mjs";
import { httpHandler } from "./http.mjs";
import { serveSockets } from "./sockets.mjs";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const answer = (value) => process.stdout.write(`${JSON.stringify(value)}\n`);
const config = JSON.parse((await lines.next()).value);
const database = new Database(config.world, config.generation);
const players = () => [...io.sockets.sockets.values()].filter((socket) => socket.data.userId);
const activeUsers = () => [...new Set(players().map((socket) => socket.data.userId))];
const state = { config, database, activeUsers, sessions: new Map(), faults: new Faults(), relayed: [] };
const server = createServer(httpHandler(state));
const io = new Server(server, { path: `${config.prefix}/socket.io/`, maxHttpBufferSize: 1e8 });
serveSockets(io, state);

const commands = {
  stored: () => database.world,
  writes: () => database.log,
  relayed: () => state.relayed,
  fault: (fault) => state.faults.plan(fault),
  held: () => state.faults.held.map(({ write }) => write),
  release: () => state.faults.release(),
  running: (running) => void (config.running = running),
  cut: (userId) => players().filter(({ data }) => data.userId === userId).forEach(({ conn }) => conn.close()),
  tamper(request) {
    for (const response of database.modify({ role: 4 }, request)) io.to("game").emit("standin.tamper", response);
  },
};

await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
answer({ result: server.address().port });
for await (const line of lines) {
  const [name, argument] = JSON.parse(line);
  try {
    answer({ result: commands[name](argument) ?? null });
  } catch (error) {
    answer({ error: error.message });
  }
}
process.exit(0);

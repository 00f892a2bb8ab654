// One world after another, on one port. Standard input brings the test's commands, one JSON value a line; each is
// answered by one line. The server ends when its input does, so that it never outlives the tests.
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { listen, openWorld } from "./world.mjs";

let world = null;
const connections = new Set();
const port = await listen(createServer({ noDelay: true }, (connection) => {
  if (!world) return connection.destroy();
  connections.add(connection.on("close", () => connections.delete(connection)));
  world.server.emit("connection", connection);
}));

const commands = {
  open(config) {
    world = openWorld(config);
    return port;
  },
  close() {
    world?.close();
    world = null;
    for (const connection of connections) connection.destroy();
  },
};

const answer = (value) => process.stdout.write(`${JSON.stringify(value)}\n`);
for await (const line of createInterface({ input: process.stdin })) {
  const [name, argument] = JSON.parse(line);
  try {
    answer({ result: await (commands[name] ?? world.commands[name])(argument) ?? null });
  } catch (error) {
    answer({ error: error.message });
  }
}
process.exit(0);

// One world's server, and what a test can tell it to do.
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { Server } from "socket.io";
import { Database } from "./database.mjs";
import { Faults } from "./faults.mjs";
import { httpHandler } from "./http.mjs";
import { serveSockets } from "./sockets.mjs";

export async function listen(on) {
  await new Promise((listening) => on.listen(0, "127.0.0.1", listening));
  return on.address().port;
}

export function openWorld(config) {
  const database = new Database(config.world, config.generation);
  const players = () => [...io.sockets.sockets.values()].filter((socket) => socket.data.userId);
  const activeUsers = () => [...new Set(players().map((socket) => socket.data.userId))];
  const state = { config, database, activeUsers, sessions: new Map(), faults: new Faults(), relayed: [] };
  const server = createServer(httpHandler(state));
  const socketOptions = { path: `${config.prefix}/socket.io/`, maxHttpBufferSize: 1e8 };
  const io = new Server(server, socketOptions);
  serveSockets(io, state);
  const extraServers = [];

  const commands = {
    /** Serves HTTPS on a second port, and returns it. */
    secure({ key, cert }) {
      const secure = createSecureServer({ key, cert }, httpHandler(state));
      extraServers.push(secure);
      io.attach(secure, socketOptions);
      return listen(secure);
    },
    heartbeat: (timings) => void Object.assign(io.engine.opts, timings),
    pongs: (userId) => players().find(({ data }) => data.userId === userId)?.data.pongs ?? 0,
    /** The join screen is not known to get roles, so by default it does not. */
    showRoles: () => void (config.showsRoles = true),
    /** Ends the world, and every login with it. */
    shutDown() {
      config.running = false;
      state.sessions.clear();
      io.emit("shutdown", { world: config.worldId });
    },
    /** A write as by a GM, which v14 may send in a batch. */
    modify(request) {
      const results = database.modify({ role: 4 }, request);
      if (config.generation >= 14) io.to("game").emit("modifyDocumentBatch", { results });
      else for (const response of results) io.to("game").emit("modifyDocument", response);
    },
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

  function close() {
    io.engine.close();
    for (const each of extraServers) each.close().closeAllConnections();
  }
  return { server, commands, close };
}

// Foundry's socket protocol: sessions, the world, document writes, activity and module messages.
import { byId } from "../common/store.mjs";
import { sessionCookie } from "./http.mjs";

export function serveSockets(io, state) {
  const { config, database, sessions, activeUsers, faults, relayed } = state;
  const activity = {};

  async function write(socket, user, request, acknowledge) {
    const { type, action, operation } = request;
    const entry = { user: user._id, type, action, operation, error: null };
    try {
      await faults.before(entry);
      const results = database.modify(user, request);
      if (config.generation >= 14 && results.length > 1) socket.to("game").emit("modifyDocumentBatch", { results });
      else for (const response of results) socket.to("game").emit("modifyDocument", response);
      for (const response of results.slice(1)) socket.emit("modifyDocument", response);
      acknowledge(results[0]);
    } catch (error) {
      entry.error = error.message;
      acknowledge({ type, action, userId: user._id, error: { message: error.message } });
    }
    database.log.push(entry);
  }

  function play(socket, user) {
    socket.data.userId = user._id;
    socket.data.pongs = 0;
    socket.conn.on("heartbeat", () => socket.data.pongs++);
    socket.join(["game", user._id]);
    socket.to("game").emit("userActivity", user._id, { active: true });
    socket.on("world", (acknowledge) => acknowledge({
      ...database.world, userId: user._id, activeUsers: activeUsers(), activity, system: config.system,
      release: { generation: config.generation, build: Number(config.version.split(".")[1]) },
      world: { id: config.worldId, title: config.title }, modules: config.modules.map(({ manifest }) => manifest),
      options: { routePrefix: config.prefix.slice(1) || null, language: "en" }, tokenSpeed: config.tokenSpeed,
    }));
    // One client's writes keep their order, also behind a write that a test holds back.
    let queue = Promise.resolve();
    socket.on("modifyDocument", (request, acknowledge) => {
      queue = queue.then(() => write(socket, user, request, acknowledge));
    });
    socket.on("modifyDocumentBatch", (requests, acknowledge) => {
      const results = requests.flatMap((request) => database.modify(user, request));
      socket.to("game").emit("modifyDocumentBatch", { results });
      acknowledge({ results });
    });
    socket.on("userActivity", (_userId, data) => {
      activity[user._id] = { ...activity[user._id], ...data };
      socket.to("game").emit("userActivity", user._id, data);
    });
    for (const { manifest } of config.modules.filter((module) => module.manifest.socket)) {
      const event = `module.${manifest.id}`;
      socket.on(event, (data, ...rest) => {
        const recipients = rest[0]?.recipients ?? null;
        relayed.push({ event, sender: user._id, recipients, data });
        if (recipients?.length !== 0) socket.to(recipients ?? "game").emit(event, data, user._id);
        rest.find((argument) => typeof argument === "function")?.();
      });
    }
    socket.on("disconnect", () => {
      if (activeUsers().includes(user._id)) return;
      delete activity[user._id];
      io.to("game").emit("userActivity", user._id, { active: false });
    });
  }

  io.on("connection", (socket) => {
    const sessionId = config.generation >= 14 ? sessionCookie(socket.request) : socket.handshake.query.session;
    if (!sessions.has(sessionId)) return socket.emit("session", null);
    const userId = sessions.get(sessionId);
    socket.on("getJoinData", (acknowledge) => {
      const users = database.world.users
        .map(({ _id, name, role }) => ({ _id, name, ...config.showsRoles && { role } }));
      acknowledge(config.running ? { users, activeUsers: activeUsers(), world: { id: config.worldId } } : {});
    });
    if (userId) play(socket, byId(database.world.users, userId));
    socket.emit("session", { sessionId, userId });
  });
}

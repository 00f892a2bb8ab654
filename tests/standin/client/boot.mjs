// Starts a client in Foundry's order: scripts, init, i18nInit, documents, setup, interface, canvas, ready.
/* global io */
import { receive } from "./documents/backend.mjs";
import { Game } from "./game.mjs";
import { installGlobals } from "./globals.mjs";
import { probe } from "./probe/probe.mjs";
import { startRecording } from "./probe/recorder.mjs";

const socket = io({
  path: location.pathname.replace(/game$/, "socket.io/"), transports: ["websocket"], reconnectionDelay: 100,
  query: { session: /session=(\w+)/.exec(document.cookie)[1] },
});
const HANDLERS = {
  modifyDocument: (response) => receive(response),
  modifyDocumentBatch: ({ results }) => results.forEach((response) => receive(response)),
  userActivity: (userId, activity) => game.users._handleUserActivity(userId, activity),
  "standin.tamper": (response) => receive(response, { silent: true }),
};

// What arrives between the world's data and `ready` waits; what came before the data is already in it.
let waiting = [];
for (const [event, handle] of Object.entries(HANDLERS)) {
  socket.on(event, (...args) => waiting ? waiting.push(() => handle(...args)) : handle(...args));
}
await new Promise((resolve) => socket.once("session", resolve));
const data = await new Promise((resolve) => socket.emit("world", (world) => {
  waiting = [];
  resolve(world);
}));

installGlobals(data);
globalThis.game = new Game(data, socket);
await import(`./systems/${data.system.id}.mjs`);
for (const { id, esmodules = [], styles = [] } of data.modules) {
  for (const style of styles) {
    const href = `modules/${id}/${style.src ?? style}`;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }
  for (const path of esmodules) await import(new URL(`modules/${id}/${path}`, location.href));
}

Hooks.callAll("init");
await game.i18n.initialize();
game.initializeDocuments();
Hooks.callAll("setup");
for (const [name, Class] of Object.entries(CONFIG.ui)) ui[name] = new Class();
for (const application of Object.values(ui)) await application.render?.({ force: true });
if (!game.settings.get("core", "noCanvas")) {
  canvas.initialize();
  startRecording();
  await canvas.draw(game.scenes.active ?? null);
}
game.ready = true;
for (const handle of waiting) handle();
waiting = null;
Hooks.callAll("ready");
globalThis.standin = probe;

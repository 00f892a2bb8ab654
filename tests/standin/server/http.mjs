// Logins, the game page, and files.
import { readFile } from "node:fs/promises";
import path from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { byId } from "../common/store.mjs";
import { randomID } from "../common/utils.mjs";

const STANDIN = fileURLToPath(new URL("..", import.meta.url));
const ROOT = path.join(STANDIN, "..", "..");
const PACKAGES = path.join(ROOT, "node_modules");
const KEEP = { "Cache-Control": "max-age=3600, immutable" };
const TYPES = {
  ".mjs": "text/javascript", ".js": "text/javascript", ".css": "text/css", ".json": "application/json",
  ".svg": "image/svg+xml", ".html": "text/html; charset=utf-8",
};
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">
<circle cx="32" cy="32" r="28" fill="#ddd"/></svg>`;
// In one file, as Foundry's client is: each request is dear under Playwright. Modules are served as they are.
const BOOT = "/standin/client/boot.mjs";
let client;
const bundledClient = () => client ??= buildSync({
  entryPoints: [path.join(STANDIN, "..", BOOT)], bundle: true, format: "esm", keepNames: true, write: false,
}).outputFiles[0].text;

export const sessionCookie = (request) => /(?:^|;\s*)session=(\w+)/.exec(request.headers.cookie ?? "")?.[1];

export function httpHandler({ config, database, sessions, activeUsers }) {
  const folders = {
    "/standin/": STANDIN,
    "/scripts/pixi/": path.join(PACKAGES, "pixi.js", "dist"),
    "/scripts/handlebars/": path.join(PACKAGES, "handlebars", "dist"),
    ...Object.fromEntries(config.modules.map(({ manifest, folder }) => [`/modules/${manifest.id}/`, folder])),
  };
  const reply = (status, body, type = "text/plain", headers = {}) => ({ status, body, type, headers });
  const data = (value) => reply(200, JSON.stringify(value), TYPES[".json"]);

  async function logIn(request) {
    const modern = config.generation >= 14;
    if (modern && !request.headers.origin) return reply(400, "Bad Request");
    const body = await json(request);
    const user = byId(database.world.users, modern ? body.userId : body.userid);
    if (!user) return reply(401, "JOIN.ErrorUserDoesNotExist");
    if ((config.passwords[user._id] ?? "") !== (body.password ?? "")) return reply(401, "JOIN.ErrorInvalidPassword");
    if (!sessions.has(sessionCookie(request))) return reply(401, "Unauthorized");
    sessions.set(sessionCookie(request), user._id);
    return data({ request: "join", status: "success", redirect: `${config.prefix}/game` });
  }

  function joinPage(request) {
    const session = sessions.has(sessionCookie(request)) ? sessionCookie(request) : randomID(24);
    if (!sessions.has(session)) sessions.set(session, null);
    return reply(200, "<title>Join</title>", TYPES[".html"], { "Set-Cookie": `session=${session}; Path=/` });
  }

  function status() {
    const { version, worldId: world, system, running } = config;
    if (!running) return data({ active: false, version });
    const users = activeUsers().length;
    return data({ active: true, version, world, system: system.id, systemVersion: system.version, users, uptime: 1 });
  }

  async function route(request) {
    const { pathname } = new URL(request.url, "http://localhost");
    if (pathname === "/blank") return reply(200, `<link rel="icon" href="data:,">`, TYPES[".html"]);
    if (!pathname.startsWith(`${config.prefix}/`)) return reply(404, "Not Found");
    let wanted = pathname.slice(config.prefix.length);
    if (wanted === "/api/status") return status();
    if (wanted === "/join") return request.method === "POST" ? logIn(request) : joinPage(request);
    if (wanted.startsWith("/icons/")) return reply(200, ICON, TYPES[".svg"]);
    if (wanted === BOOT) return reply(200, bundledClient(), TYPES[".mjs"], KEEP);
    if (wanted === "/game") {
      if (!sessions.get(sessionCookie(request))) return reply(302, "", "text/plain", { Location: "join" });
      wanted = "/standin/client/game.html";
    }
    const [start, folder] = Object.entries(folders).find(([prefix]) => wanted.startsWith(prefix)) ?? [];
    const body = folder && await readFile(path.join(folder, wanted.slice(start.length))).catch(() => null);
    if (!body) return reply(404, "Not Found");
    // The next world at this address may have another module of a test's own, and the game page needs a login.
    const lasts = folder.startsWith(ROOT) && !wanted.endsWith(".html");
    return reply(200, body, TYPES[path.extname(wanted)], lasts ? KEEP : {});
  }

  return async (request, response) => {
    const { status, body, type, headers } = await route(request).catch((error) => reply(400, error.message));
    response.writeHead(status, { "Content-Type": type, ...headers }).end(body);
  };
}

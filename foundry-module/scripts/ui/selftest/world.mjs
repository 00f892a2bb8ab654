// What the module and the login link take for granted in Foundry's languages, its settings, its chat and its server.

import { flagOf, isRecord, MODULE_ID } from "../../core/flags.mjs";
import { keepFromPlayers } from "../../core/secrecy.mjs";
import { accountIn, storedPairing } from "../../link/pairing.mjs";
import { SCRATCH_NAME } from "./scratch.mjs";

let wasSocketBlocked = false;

/** A browser tells of a socket that it has blocked only at that moment. Call it at `init`. */
export function watchPolicy() {
  document.addEventListener("securitypolicyviolation", ({ blockedURI, disposition }) => {
    wasSocketBlocked ||= disposition === "enforce" && blockedURI.startsWith("ws");
  });
}

/** @param {string} path  In the module's folder. */
async function readJson(path) {
  return (await fetch(new URL(`../../../${path}`, import.meta.url))).json();
}

async function hasEveryLanguageFile() {
  /** @type {{languages: {lang: string, path: string}[]}} */
  const { languages } = await readJson("module.json");
  const ownFiles = languages.filter(({ lang }) => lang === game.i18n.lang);
  const files = ownFiles.length ? ownFiles : languages.filter(({ lang }) => lang === "en");
  const phrases = await Promise.all(files.map(({ path }) => readJson(path)));
  return phrases.flatMap(Object.keys).every((key) => game.i18n.has(key, !ownFiles.length));
}

/** Two tabs that first store a setting at once might each make a document of it. */
function hasNoTwinSettings() {
  const stored = /** @type {Iterable<{key: string}>} */ (game.settings.storage.get("world"));
  const keys = [...stored].map(({ key }) => key).filter((key) => key.startsWith(`${MODULE_ID}.`));
  return new Set(keys).size === keys.length;
}

/** Posts a public roll with no dice, makes it secret as an unfound NPC's is, and deletes it. */
async function whisperOutlastsMode() {
  const hook = Hooks.on("preCreateChatMessage", (message) => {
    if (flagOf(message, "selftest")) keepFromPlayers(message);
  });
  try {
    const roll = await new Roll("0").evaluate();
    const data = { speaker: { alias: SCRATCH_NAME }, rolls: [roll], flags: { [MODULE_ID]: { selftest: true } } };
    const mode = game.release.generation >= 14 ? { messageMode: "public" } : { rollMode: "publicroll" };
    const message = await ChatMessage.create(/** @type {object} */ (data), /** @type {{}} */ (mode));
    const isWhispered = Boolean(message?.whisper.length);
    await message?.delete();
    return isWhispered;
  } finally {
    Hooks.off("preCreateChatMessage", hook);
  }
}

async function tellsStatus() {
  const { active, version } = await (await fetch(foundry.utils.getRoute("api/status"))).json();
  return active === true && typeof version === "string";
}

async function listsUsers() {
  /** @type {{users?: unknown[]} | undefined} */
  const data = await new Promise((resolve) => game.socket.emit("getJoinData", resolve));
  return data?.users?.some((user) => isRecord(user) && user._id === game.user.id && user.name === game.user.name);
}

/** @returns {import("./checks.mjs").Group[]} */
export function worldGroups() {
  const pairing = storedPairing();
  return [
    {
      checks: {
        "game.i18n: every language file": hasEveryLanguageFile,
        "game.settings: one document for a key": hasNoTwinSettings,
        "preCreateChatMessage: a whisper outlasts the mode": whisperOutlastsMode,
        "login link: /api/status": tellsStatus,
        "login link: getJoinData": listsUsers,
      },
    },
    {
      checks: { "Content-Security-Policy: WebSocket": () => !wasSocketBlocked },
      lacks: !wasSocketBlocked && (!pairing || accountIn(pairing.url) !== null) && "direct",
    },
  ];
}

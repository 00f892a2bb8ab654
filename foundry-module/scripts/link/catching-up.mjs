// A page whose socket dropped may have missed changes. Judging from what it holds could show a token that has hidden.

import { isSame, MODULE_ID } from "../core/flags.mjs";

const PATIENCE_MS = 30_000;

/** Stored fields that Foundry's client takes over as they are. */
const FIELDS = {
  tokens: ["x", "y", "elevation", "hidden", "disposition"],
  walls: ["c", "door", "ds"],
  lights: ["x", "y", "hidden"],
  regions: [],
  tiles: [],
};

/**
 * @param {any} held  A document's stored data in this page.
 * @param {any} stored  The same on the server.
 * @param {string[]} fields
 */
function agree(held, stored, fields) {
  return !!held && isSame(held.flags?.[MODULE_ID] ?? {}, stored.flags?.[MODULE_ID] ?? {})
    && fields.every((field) => stored[field] === undefined || isSame(held[field], stored[field]));
}

/** @param {any} stored */
function holdsScene(stored) {
  /** @type {any} */
  const scene = game.scenes.get(stored._id);
  return agree(scene?._source, stored, []) && Object.entries(FIELDS).every(([kind, fields]) => {
    /** @type {any[]} */
    const documents = stored[kind] ?? [];
    return scene[kind].size === documents.length
      && documents.every((document) => agree(scene[kind].get(document._id)?._source, document, fields));
  });
}

/**
 * Asks for the world as a page does when it loads, and compares the scenes. No answer counts as a difference.
 * @returns {Promise<boolean>}
 */
export async function hasMissedNothing() {
  /** @type {any} */
  const world = await new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS);
    game.socket.emit("world", resolve);
  });
  return world?.scenes?.length === game.scenes.size && world.scenes.every(holdsScene);
}

// A page whose socket dropped may have missed changes. Judging from what it holds could show a token that has hidden.

import { flagsOf, isSame } from "../core/flags.mjs";

const PATIENCE_MS = 30_000;

/** Stored fields that Foundry's client takes over as they are. */
const FIELDS = {
  tokens: ["x", "y", "elevation", "hidden", "disposition"],
  walls: ["c", "door", "ds"],
  lights: ["x", "y", "hidden"],
  regions: [],
  tiles: [],
};

/** @typedef {{_id: string} & Record<string, unknown>} Data  What is stored of a document. */

/**
 * @param {object | undefined} held  A document's stored data in this page.
 * @param {Data} stored  The same on the server.
 * @param {string[]} fields
 */
function agree(held, stored, fields) {
  return !!held && isSame(flagsOf(held) ?? {}, flagsOf(/** @type {object} */ (stored)) ?? {})
    && fields.every((field) => stored[field] === undefined || isSame(/** @type {Data} */ (held)[field], stored[field]));
}

/** @param {Data} stored */
function holdsScene(stored) {
  const scene = game.scenes.get(stored._id);
  return !!scene && agree(scene._source, stored, []) && Object.entries(FIELDS).every(([kind, fields]) => {
    const documents = /** @type {Data[]} */ (stored[kind] ?? []);
    const held = scene[/** @type {keyof typeof FIELDS} */ (kind)];
    return held.size === documents.length
      && documents.every((document) => agree(held.get(document._id)?._source, document, fields));
  });
}

/**
 * Asks for the world as a page does when it loads, and compares the scenes. No answer counts as a difference.
 * @returns {Promise<boolean>}
 */
export async function hasMissedNothing() {
  /** @type {{scenes?: Data[]} | undefined} */
  const world = await new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS);
    game.socket.emit("world", resolve);
  });
  return world?.scenes?.length === game.scenes.size && world.scenes.every(holdsScene);
}

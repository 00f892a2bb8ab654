// A batch's writes record its cards, rolls and moves as done, so no service asks for them twice. Until they are, they
// wait in a world setting, where the next tab to lead finds them, and no player can add to them. (A flag would have
// every page prepare the whole scene again.)

import { flagOf, isRecord, isSame, MODULE_ID } from "../core/flags.mjs";
import { holdsLease } from "./lease.mjs";
import { carryOut, isAt } from "./requests.mjs";
import { lastWritesOf, wasStored } from "./writes.mjs";

/** @import { Write } from "./writes.mjs" */

/**
 * @typedef {object} PendingRequests  One batch's requests.
 * @property {string} id
 * @property {number} time
 * @property {string} [lastMessage]  The newest in the chat log before any of its cards.
 * @property {Write[]} witnesses  The batch's last writes: the requests are due once these are stored.
 * @property {any[]} requests
 */

/** After this long the table has moved on, and only cards and rolls are made up for. */
const FRESH_MS = 120_000;

/**
 * Each scene has a setting of its own, since their batches do not wait for each other.
 * @param {SceneDoc} scene
 * @returns {any}
 */
function settingOf(scene) {
  const key = `outbox-${scene.id}`;
  /** @type {any} */
  const { settings } = game;
  if (!settings.settings.has(`${MODULE_ID}.${key}`)) {
    settings.register(MODULE_ID, key, { scope: "world", config: false, type: Object, default: {} });
  }
  return key;
}

/**
 * @param {SceneDoc} scene
 * @returns {PendingRequests | null}
 */
function storedRequests(scene) {
  /** @type {any} */
  const pending = game.settings.get(MODULE_ID, settingOf(scene));
  const isWhole = [pending?.witnesses, pending?.requests].every((list) => Array.isArray(list) && list.every(isRecord));
  return isWhole ? pending : null;
}

/**
 * Notes what will show later whether each request was carried out.
 * @param {SceneDoc} scene
 * @param {Write[]} writes
 * @param {any[]} requests
 * @returns {PendingRequests | null}
 */
export function pendingRequests(scene, writes, requests) {
  if (!requests.length) return null;
  const traceable = requests.map((request) => {
    if (request.deed) return { ...request, deed: { ...request.deed, id: foundry.utils.randomID() } };
    const source = request.kind === "move" && scene.tokens.get(request.token)?._source;
    return source ? { ...request, from: { x: source.x, y: source.y, elevation: source.elevation } } : request;
  });
  return {
    id: foundry.utils.randomID(), time: Date.now(), lastMessage: game.messages.contents.at(-1)?.id,
    witnesses: lastWritesOf(scene, writes), requests: traceable,
  };
}

/**
 * Comes before every batch's writes, also with no requests: they may delete the deed that shows an older roll as made.
 * @param {SceneDoc} scene
 * @param {PendingRequests | null} pending
 */
export async function keep(scene, pending) {
  if (!pending && !storedRequests(scene)) return;
  await game.settings.set(MODULE_ID, settingOf(scene), /** @type {any} */ (pending ?? {}));
}

/**
 * In order; all the rolls go together, at the place of the first. A tab that loses the lease leaves the rest.
 * @param {SceneDoc} scene
 * @param {PendingRequests} pending
 */
export async function deliver(scene, { id, requests }) {
  const rolls = requests.filter(({ kind }) => kind === "roll");
  for (const request of requests.filter((each) => each.kind !== "roll" || each === rolls[0])) {
    if (!holdsLease()) return;
    if (game.scenes.has(scene.id)) await carryOut(scene, request === rolls[0] ? rolls : request);
  }
  if (holdsLease() && storedRequests(scene)?.id === id) await keep(scene, null);
}

/**
 * Leaves out the cards, rolls and moves that the world shows as made. The other kinds are harmless to repeat.
 * @param {SceneDoc} scene
 * @param {PendingRequests} pending
 */
function notYetDone(scene, { time, lastMessage, requests }) {
  const log = game.messages.contents;
  const posted = log.slice(log.findIndex(({ id }) => id === lastMessage) + 1)
    .filter(({ author }) => author?.isGM).map((message) => flagOf(message, "card")?.lines);
  return requests.filter(({ kind, token: id, lines, deed, from }) => {
    const token = scene.tokens.get(id);
    if (kind === "roll") return !flagOf(token, "deeds")?.[deed?.id];
    if (kind !== "card") return Date.now() - time < FRESH_MS && (kind !== "move" || (token && isAt(token, from ?? {})));
    const index = posted.findIndex((each) => isSame(each, lines));
    if (index >= 0) posted.splice(index, 1);
    return index < 0;
  });
}

/**
 * What an earlier leader left undone on a scene. Where its writes are not stored, the service will ask anew.
 * @param {SceneDoc} scene
 * @returns {PendingRequests | null}
 */
export function leftover(scene) {
  const pending = storedRequests(scene);
  return pending && wasStored(scene, pending.witnesses) ? { ...pending, requests: notYetDone(scene, pending) } : null;
}

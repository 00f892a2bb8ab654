// A batch's writes record its cards, rolls and moves as done, so no service asks for them twice. Until they are, they
// wait in a world setting, where the next tab to lead finds them, and no player can add to them. (A flag would have
// every page prepare the whole scene again.)

import { reportError } from "../core/errors.mjs";
import { flagOf, isRecord, isSame, MODULE_ID } from "../core/flags.mjs";
import { holdsLease } from "./lease.mjs";
import { carryOut, carryOutRolls, isAt, placeOf } from "./requests.mjs";
import { Retries } from "./retries.mjs";
import { lastWritesOf, wasStored } from "./writes.mjs";

/** @import { Request } from "./requests.mjs" */
/** @import { Write } from "./writes.mjs" */

/**
 * @typedef {object} PendingRequests  One batch's requests.
 * @property {string} id
 * @property {number} time
 * @property {string} [lastMessage]  The newest in the chat log before any of its cards.
 * @property {Write[]} witnesses  The batch's last writes: the requests are due once these are stored.
 * @property {Request[]} requests
 */

/** After this long play has moved on, and only cards and rolls are made up for. */
const FRESH_MS = 120_000;

/**
 * Each scene has a setting of its own, since their batches do not wait for each other.
 * @param {SceneDoc} scene
 */
function settingOf(scene) {
  const key = /** @type {const} */ (`outbox-${scene.id}`);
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
  const pending = game.settings.get(MODULE_ID, settingOf(scene));
  const isWhole = [pending?.witnesses, pending?.requests].every((list) => Array.isArray(list) && list.every(isRecord));
  return isWhole ? /** @type {PendingRequests} */ (pending) : null;
}

/**
 * Notes what will show later whether each request was carried out.
 * @param {SceneDoc} scene
 * @param {Write[]} writes
 * @param {Request[]} requests
 * @returns {PendingRequests | null}
 */
export function pendingRequests(scene, writes, requests) {
  if (!requests.length) return null;
  const traceable = requests.map((request) => {
    if (request.kind === "roll" && request.deed) {
      return { ...request, deed: { ...request.deed, id: foundry.utils.randomID() } };
    }
    const token = request.kind === "move" && scene.tokens.get(request.token);
    return token ? { ...request, from: placeOf(token) } : request;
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
  await game.settings.set(MODULE_ID, settingOf(scene), pending ?? {});
}

/**
 * In order; all the rolls go together, at the place of the first. A tab that loses the lease leaves the rest.
 * @param {SceneDoc} scene
 * @param {PendingRequests} pending
 */
export async function deliver(scene, { id, requests }) {
  const rolls = requests.filter((request) => request.kind === "roll");
  const retries = new Retries();
  for (const request of requests.filter((each) => each.kind !== "roll" || each === rolls[0])) {
    if (!holdsLease() || !game.scenes.has(scene.id)) break;
    const work = request.kind === "roll" ? carryOutRolls(scene, rolls, retries) : carryOut(scene, request, retries);
    await work.catch(reportError);
  }
  retries.tellGm();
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
  return requests.filter((request) => {
    const token = scene.tokens.get(("token" in request && request.token) || "");
    const isFresh = Date.now() - time < FRESH_MS;
    if (request.kind === "roll") return !flagOf(token, "deeds")?.[request.deed?.id ?? ""];
    if (request.kind === "move") return isFresh && token && isAt(token, request.from ?? {});
    if (request.kind !== "card") return isFresh || request.kind === "amend";
    const index = posted.findIndex((each) => isSame(each, request.lines));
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

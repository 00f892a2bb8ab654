// A batch's writes record its cards, rolls and moves as done, so no service asks for them twice. They wait in the
// tab's own storage, where a reload does not lose them, and no player can add to them.

import { reportError } from "../errors.mjs";
import { isRecord, MODULE_ID } from "../flags.mjs";
import { carryOut } from "./requests.mjs";
import { unwritten } from "./writes.mjs";

/** @import { Write } from "./writes.mjs" */

/** After this long the table has moved on. */
const FRESH_MS = 120_000;

/** @param {Scene} scene */
function keyOf(scene) {
  return `outbox.${MODULE_ID}.${game.world.id}.${scene.id}`;
}

/**
 * @param {Scene} scene
 * @param {any[]} requests
 * @param {Write[]} [writes]  What must be stored before they are due.
 */
export function keepRequests(scene, requests, writes = []) {
  try {
    if (requests.length) sessionStorage.setItem(keyOf(scene), JSON.stringify({ time: Date.now(), writes, requests }));
    else sessionStorage.removeItem(keyOf(scene));
  } catch (error) {
    reportError(error);
  }
}

/**
 * Each request is struck off before it is begun, so none is carried out twice.
 * @param {Scene} scene
 * @param {any[]} requests
 */
export async function deliver(scene, requests) {
  let left = requests;
  while (left.length) {
    const step = left[0].kind === "roll" ? left.filter(({ kind }) => kind === "roll") : [left[0]];
    left = left.filter((request) => !step.includes(request));
    keepRequests(scene, left);
    if (game.scenes.has(scene.id ?? "")) await carryOut(scene, step);
  }
}

/** Carries out what this tab still owed when it was reloaded. Where the writes failed, the service will ask anew. */
export async function deliverLeftovers() {
  const due = game.scenes.contents.flatMap((scene) => {
    const kept = JSON.parse(sessionStorage.getItem(keyOf(scene)) ?? "null");
    const isDue = isRecord(kept) && Date.now() - kept.time < FRESH_MS && !unwritten(scene, kept.writes).length;
    keepRequests(scene, isDue ? kept.requests : []);
    return isDue ? [{ scene, requests: kept.requests }] : [];
  });
  for (const { scene, requests } of due) await deliver(scene, requests);
}

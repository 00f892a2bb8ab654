// Walks a token for the service: an ordinary move, which is reported with its path like any other.

import { reportError } from "../core/errors.mjs";
import { MODULE_ID } from "../core/flags.mjs";
import { say } from "../core/wording.mjs";
import { holdsLease } from "./lease.mjs";
import { Retries } from "./retries.mjs";

/**
 * @typedef {object} WalkRequest
 * @property {string} token
 * @property {Stealth.Place} origin
 * @property {string[]} [doors]  To open first.
 * @property {Stealth.Place[]} path
 * @property {boolean} turns  Whether it faces the way that it goes.
 */

/** A hidden tab draws no frames, so an animation there may never end. */
const LONGEST_WAIT_MS = 5000;

/**
 * @param {SceneDoc} scene
 * @param {string} id
 * @param {CONST.WALL_DOOR_STATES} from  A door in any other state is left as it is.
 * @param {CONST.WALL_DOOR_STATES} to
 * @returns {Promise<boolean>}  False if Foundry did not change it.
 */
export async function setDoor(scene, id, from, to) {
  const isDue = () => scene.walls.get(id)?.ds === from;
  if (isDue()) await scene.walls.get(id)?.update({ ds: to });
  return !isDue();
}

/**
 * So that a door does not open before the token is seen to reach it.
 * @param {TokenDoc} token
 */
async function arrivalOnScreen(token) {
  const animation = token.object?.movementAnimationPromise;
  if (animation) await Promise.race([animation, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
}

/**
 * @param {SceneDoc} scene
 * @param {WalkRequest} request
 */
async function walk(scene, { token: id, origin, doors = [], path, turns }) {
  const token = scene.tokens.get(id);
  if (!token) return;
  // A token that has been moved meanwhile stays there, so no walk is made twice.
  const isWaiting = () => scene.tokens.has(id) && holdsLease()
    && Math.abs(token._source.x - origin.x) <= 1 && Math.abs(token._source.y - origin.y) <= 1;
  if (doors.length) await arrivalOnScreen(token);
  const { OPEN, CLOSED } = CONST.WALL_DOOR_STATES;
  const retries = new Retries();
  await retries.insist(() => say("walk.undone.walk", { name: token.name }), async () => {
    for (const door of doors) {
      if (!isWaiting()) return true;
      if (scene.walls.get(door)?.door === CONST.WALL_DOOR_TYPES.DOOR) await setDoor(scene, door, CLOSED, OPEN);
      if ((scene.walls.get(door)?.ds ?? OPEN) !== OPEN) return false;
    }
    if (!isWaiting()) return true;
    await token.move(path, {
      autoRotate: turns,
      constrainOptions: { ignoreCost: true, ignoreTokens: true }, // The last is dnd5e's.
      [MODULE_ID]: { asked: true },
    });
    return !isWaiting();
  });
  retries.tellGm();
}

/**
 * Does not wait for it: a walk takes seconds on screen, and the verdicts on it must be written meanwhile.
 * @param {SceneDoc} scene
 * @param {WalkRequest} request
 */
export function startWalk(scene, request) {
  walk(scene, request).catch(reportError);
}

// What the service asks of Foundry, beyond flags.

import { whisperTo, whisperToGms } from "../core/cards.mjs";
import { reportError } from "../core/errors.mjs";
import { MODULE_ID } from "../core/flags.mjs";
import { playersOf } from "../core/tokens.mjs";
import { makeRolls } from "../systems/rolls.mjs";
import { changeTracker } from "./tracker.mjs";

/** @type {Record<string, (scene: SceneDoc, request: any) => Promise<unknown> | undefined>} */
const HANDLERS = {
  card(scene, { token: id, lines, buttons, table }) {
    const card = { scene: scene.id, lines, buttons, table };
    if (!id) return whisperToGms(card);
    const token = scene.tokens.get(id);
    return token && whisperTo(playersOf(token).map((user) => user.id ?? ""), card);
  },

  move(scene, { token: id, to }) {
    /** @type {any} */
    const token = scene.tokens.get(id);
    return token?.move({ ...to, action: "displace" }, {
      animate: false,
      constrainOptions: { ignoreWalls: true, ignoreCost: true, ignoreTokens: true }, // The last is dnd5e's.
      [MODULE_ID]: { placed: true },
    });
  },

  door(scene, { wall: id }) {
    const wall = scene.walls.get(id);
    return wall?.door === CONST.WALL_DOOR_TYPES.SECRET ? wall.update({ door: CONST.WALL_DOOR_TYPES.DOOR }) : undefined;
  },

  tracker: changeTracker,

  status: (scene, { token, status }) => scene.tokens.get(token)?.actor?.toggleStatusEffect(status, { active: true }),
};

/**
 * Never rejects, so that one that fails stops no other.
 * @param {SceneDoc} scene
 * @param {any} request  Or a list of rolls, to be stored together.
 */
export async function carryOut(scene, request) {
  try {
    await (Array.isArray(request) ? makeRolls(scene, request) : HANDLERS[request.kind]?.(scene, request));
  } catch (error) {
    reportError(error);
  }
}

/**
 * @param {TokenDoc} token
 * @param {Record<string, unknown>} place
 */
export function isAt({ _source: source }, place) {
  return Object.entries(place).every(([axis, value]) => /** @type {any} */ (source)[axis] === value);
}

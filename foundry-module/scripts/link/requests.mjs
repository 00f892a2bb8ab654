// What the service asks of Foundry, beyond flags.

import { makeRolls } from "../actions/rolls.mjs";
import { changeTracker } from "../actions/tracker.mjs";
import { whisperTo, whisperToGms } from "../cards/index.mjs";
import { reportError } from "../errors.mjs";
import { MODULE_ID } from "../flags.mjs";
import { playersOf } from "../tokens.mjs";

/** @type {Record<string, (scene: Scene, request: any) => Promise<unknown> | undefined>} */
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
      animate: false, constrainOptions: { ignoreWalls: true, ignoreCost: true }, [MODULE_ID]: { placed: true },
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
 * Carries requests out in order; all the rolls go together, at the place of the first. One that fails stops no other.
 * @param {Scene} scene
 * @param {any[]} requests
 */
export async function carryOut(scene, requests) {
  const rolls = requests.filter(({ kind }) => kind === "roll");
  for (const request of requests) {
    try {
      if (request === rolls[0]) await makeRolls(scene, rolls);
      else await HANDLERS[request.kind]?.(scene, request);
    } catch (error) {
      reportError(error);
    }
  }
}

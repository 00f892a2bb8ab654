// What the service asks of Foundry, beyond flags. docs/developers/protocol.md describes each request.

import { whisperTo } from "../core/cards.mjs";
import { flagOf, isSame, MODULE_ID } from "../core/flags.mjs";
import { gmIds } from "../core/socket.mjs";
import { playersOf } from "../core/tokens.mjs";
import { say, word } from "../core/wording.mjs";
import { makeRolls } from "../systems/rolls.mjs";
import { amendCard, setAsleep, turnTokens } from "./reactions.mjs";
import { changeTracker } from "./tracker.mjs";
import { setDoor, startWalk } from "./walks.mjs";

/**
 * @import { RollRequest } from "../systems/rolls.mjs"
 * @import { Retries } from "./retries.mjs"
 * @import { TrackerChange } from "./tracker.mjs"
 * @import { WalkRequest } from "./walks.mjs"
 *
 * @typedef {object} Requests  By kind.
 * @property {Stealth.Card & {token: string | null}} card  With no token, for the GMs.
 * @property {{token: string, to: Stealth.Place, from?: Stealth.Place}} move
 * @property {WalkRequest} walk
 * @property {{wall: string}} shut
 * @property {{wall: string}} door
 * @property {TrackerChange} tracker
 * @property {{token: string, status: string}} status
 * @property {RollRequest} roll
 * @property {Stealth.Card & {news: boolean}} amend
 * @property {{rotations: Record<string, number>}} turn
 * @property {{token: string, asleep: boolean}} sleep
 *
 * @typedef {{[Kind in keyof Requests]: Requests[Kind] & {kind: Kind}}[keyof Requests]} Request
 */

/**
 * @type {{[Kind in Exclude<keyof Requests, "roll">]:
 *   (scene: SceneDoc, request: Requests[Kind], retries: Retries) => Promise<void>}}
 */
const HANDLERS = {
  async card(scene, { token: id, lines, buttons, table, key }, retries) {
    const token = scene.tokens.get(id ?? "");
    if (id && !token) return;
    const readers = token ? playersOf(token).map((user) => user.id ?? "") : gmIds();
    if (!readers.length) return;
    const known = game.messages.size;
    // Another module may veto a message only to post its own copy, or throw once the message is stored.
    const isPosted = () => game.messages.contents.slice(known)
      .some((message) => isSame(flagOf(message, "card")?.lines, lines));
    const what = () => say(`module.undone.${token ? "card" : "gmCard"}`, {
      name: token?.name ?? "", text: lines.map(word).join(" "),
    });
    await retries.insist(what, async (isRepeat) => (
      (isRepeat && isPosted()) || await whisperTo(readers, { scene: scene.id, lines, buttons, table, key })
    ));
  },

  async move(scene, { token: id, to }, retries) {
    const token = scene.tokens.get(id);
    if (!token) return;
    const from = placeOf(token);
    // A token that has been moved on meanwhile is judged there, and stays.
    const isWaiting = () => scene.tokens.has(id) && isAt(token, from) && !isAt(token, to);
    await retries.insist(() => say("module.undone.move", { name: token.name }), async (isRepeat) => {
      if (isRepeat && !isWaiting()) return true;
      const hasArrived = await token.move({ ...to, action: "displace" }, {
        animate: false,
        constrainOptions: { ignoreWalls: true, ignoreCost: true, ignoreTokens: true }, // The last is dnd5e's.
        [MODULE_ID]: { placed: true },
      });
      return hasArrived || !isWaiting();
    });
  },

  walk: async (scene, request) => startWalk(scene, request),

  shut: (scene, { wall }, retries) => retries.insist(() => say("walk.undone.shut"), () => (
    setDoor(scene, wall, CONST.WALL_DOOR_STATES.OPEN, CONST.WALL_DOOR_STATES.CLOSED)
  )),

  door: (scene, { wall: id }, retries) => retries.insist(() => say("module.undone.door"), async () => {
    const isSecret = () => scene.walls.get(id)?.door === CONST.WALL_DOOR_TYPES.SECRET;
    if (isSecret()) await scene.walls.get(id)?.update({ door: CONST.WALL_DOOR_TYPES.DOOR });
    return !isSecret();
  }),

  amend: amendCard,
  turn: turnTokens,
  sleep: setAsleep,

  tracker: (scene, change, retries) => (
    retries.insist(() => say("module.undone.tracker"), () => changeTracker(scene, change))
  ),

  status(scene, { token: id, status }, retries) {
    const name = scene.tokens.get(id)?.name ?? "";
    return retries.insist(() => say("module.undone.status", { name, status }), async () => {
      const actor = scene.tokens.get(id)?.actor;
      return !actor || Boolean(await actor.toggleStatusEffect(status, { active: true })) || actor.statuses.has(status);
    });
  },
};

/**
 * @param {SceneDoc} scene
 * @param {Exclude<Request, {kind: "roll"}>} request  A kind that only a newer service knows is passed over.
 * @param {Retries} retries
 */
export async function carryOut(scene, request, retries) {
  await HANDLERS[request.kind]?.(scene, /** @type {never} */ (request), retries);
}

/**
 * @param {SceneDoc} scene
 * @param {RollRequest[]} rolls
 * @param {Retries} retries
 */
export async function carryOutRolls(scene, rolls, retries) {
  await makeRolls(scene, rolls, (tokens, attempt) => (
    retries.insist(() => say("module.undone.roll", { names: tokens.map(({ name }) => name) }), attempt)
  ));
}

/**
 * @param {TokenDoc} token
 * @returns {Stealth.Place}
 */
export function placeOf({ _source: { x, y, elevation } }) {
  return { x, y, elevation };
}

/**
 * @param {TokenDoc} token
 * @param {Partial<Stealth.Place>} place
 */
export function isAt({ _source: source }, place) {
  return Object.entries(place).every(([axis, value]) => source[/** @type {keyof typeof source} */ (axis)] === value);
}

import { addDeeds } from "../core/deeds.mjs";
import { reportError } from "../core/errors.mjs";
import { replaceFlags } from "../core/flags.mjs";
import { playersOf, updateTokens } from "../core/tokens.mjs";
import { perceptionHint } from "./hints.mjs";
import { adapter } from "./index.mjs";
import { initiativeFlags } from "./initiative.mjs";

/**
 * @typedef {object} RollRequest  A roll, as the link protocol defines it.
 * @property {string} token
 * @property {string | null} check
 * @property {number} [total]
 * @property {string} [mode]
 * @property {number} [atMost]
 * @property {number} [atLeast]
 * @property {number} [bonus]
 * @property {boolean} secret
 * @property {boolean} [blind]  Its player has not seen the `total`. The browser adds this.
 * @property {object} [sneak]
 * @property {{kind: string, variant?: string, id?: string, blind?: boolean}} [deed]
 *
 * @typedef {{token: TokenDoc, roll: RollRequest, total?: number, die?: number, circumstance?: number}} MadeRoll
 */

/**
 * GMs build villains on character sheets too, and a roll in the open would name one to the players.
 * @param {TokenDoc} token
 */
function isRunByGm(token) {
  return token.disposition !== CONST.TOKEN_DISPOSITIONS.FRIENDLY && !playersOf(token).length;
}

/**
 * The user's roll mode, the game system or another module may have made its latest roll blind.
 * @param {TokenDoc} token
 */
function hasRolledBlind({ id }) {
  const latest = game.messages.contents.findLast(({ speaker, rolls }) => speaker.token === id && rolls.length);
  return latest?.isContentVisible === false;
}

/**
 * @param {TokenDoc} token
 * @param {RollRequest} roll
 * @returns {Promise<MadeRoll | null>}  Null if the roll was cancelled.
 */
async function make(token, roll) {
  const isInitiative = roll.check === "initiative";
  const secret = roll.secret || (!isInitiative && isRunByGm(token));
  const check = isInitiative ? adapter().initiativeStatistic(token) : roll.check;
  const purpose = isInitiative ? "initiative" : roll.deed?.kind ?? "hide";
  /** @param {number} total */
  const capped = (total) => Math.max(Math.min(total, roll.atMost ?? Infinity), roll.atLeast ?? -Infinity);
  if (!check) return { token, roll, total: typeof roll.total === "number" ? capped(roll.total) : undefined };
  const { modes, ...floors } = check === "perception" ? perceptionHint(token) : { modes: [] };
  const result = await adapter().roll(token, {
    check, purpose, variant: roll.deed?.variant, secret, modes: [roll.mode, ...modes], bonus: roll.bonus, ...floors,
  });
  if (!result) return null;
  const total = capped(Math.max(result.total, floors.minimumTotal ?? -Infinity));
  return { token, roll: { ...roll, blind: roll.blind || (!secret && hasRolledBlind(token)) }, ...result, total };
}

/** @param {MadeRoll} made */
function numbersOf({ total, die, circumstance }) {
  return Object.fromEntries(Object.entries({ total, die, circumstance }).filter(([, value]) => value !== undefined));
}

/** @param {MadeRoll} made */
function deedOf(made) {
  const { deed, blind } = made.roll;
  return { ...deed, ...numbersOf(made), ...(deed?.blind === false && { blind: blind === true }) };
}

/**
 * @param {TokenDoc} token
 * @param {MadeRoll[]} made  Its own.
 */
function updateFor(token, made) {
  const hide = made.findLast(({ roll }) => roll.sneak);
  const result = hide?.total === undefined ? {} : { result: hide.total, ...(hide.roll.blind && { blind: true }) };
  const deeds = made.filter(({ roll }) => roll.deed).map(deedOf);
  const initiative = made.findLast(({ roll }) => roll.check === "initiative");
  return {
    ...(initiative && initiativeFlags(token, {
      statistic: adapter().initiativeStatistic(token), total: 0, ...numbersOf(initiative),
    })),
    ...(hide && replaceFlags({ sneak: { ...hide.roll.sneak, id: foundry.utils.randomID(), ...result } })),
    ...addDeeds(token, deeds),
  };
}

/**
 * @typedef {(tokens: TokenDoc[], attempt: () => Promise<unknown>) => Promise<unknown>} Attempter  Runs one step, and
 *   may repeat one that throws or answers false.
 */

/**
 * Has the game system make the rolls, and stores them all in one update, so that they make one card.
 * @param {SceneDoc} scene
 * @param {RollRequest[]} rolls
 * @param {Attempter} [insist]  Without it, each step is tried once.
 */
export async function makeRolls(scene, rolls, insist) {
  /** @type {MadeRoll[]} */
  const made = [];
  for (const roll of rolls) {
    const token = scene.tokens.get(roll.token);
    if (!token?.isOwner) continue;
    const attempt = async () => {
      const result = await make(token, roll);
      if (result) made.push(result);
    };
    await (insist ? insist([token], attempt) : attempt().catch(reportError));
  }
  const tokens = [...new Set(made.map(({ token }) => token))];
  const unstored = new Map(tokens.map((token) => [token, updateFor(token, made.filter((m) => m.token === token))]));
  // A repeat stores the same numbers: dice that everyone has seen are not rolled again.
  const store = async () => {
    for (const token of await updateTokens(scene, [...unstored])) unstored.delete(token);
    return [...unstored].every(([{ id }, data]) => !scene.tokens.has(id) || !Object.keys(data).length);
  };
  await (insist ? insist(tokens, store) : store());
  return made;
}

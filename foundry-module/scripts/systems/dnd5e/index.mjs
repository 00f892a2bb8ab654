// The dnd5e system's rolls, from 5.0 on. Its roll hooks fire only on the client that rolls.

import { reportError } from "../../core/errors.mjs";
import { flagOf, MODULE_ID } from "../../core/flags.mjs";
import { secretMode } from "../../core/secrecy.mjs";
import { actingToken, targetedTokens } from "../../core/tokens.mjs";
import { generic } from "../generic.mjs";
import { attackModes, perceptionHint } from "../hints.mjs";
import { attackerBy, watchDeeds } from "./deeds.mjs";
import { watchHidingStatus } from "./hiding.mjs";
import { isAttack, maskUnfoundTargets, whisperNpcCheck } from "./messages.mjs";
import { noteMessageConfig, readSheetRoll } from "./sheet-rolls.mjs";
import { asDnd5e, sheetOf } from "./sheet.mjs";

/** @import { Adapter, Check, Perform } from "../index.mjs" */

/** @type {Record<string, string>} */
const SKILLS = { stealth: "ste", perception: "prc", persuasion: "per", deception: "dec", "animal-handling": "ani" };

/**
 * Adds to a roll's options. There, unlike at the top of its configuration, advantage combines with the sheet's.
 * @param {Dnd5e.RollConfig} roll
 * @param {Pick<Check, "modes" | "minimumDie" | "minimumTotal">} extras
 * @param {number} [modifier]  The check's, to turn a least total into a least die.
 */
function addToRoll(roll, { modes, minimumDie = 0, minimumTotal }, modifier = 0) {
  const options = roll.options ??= {};
  if (modes.includes("advantage")) options.advantage = true;
  if (modes.includes("disadvantage")) options.disadvantage = true;
  const minimum = Math.max(minimumDie, minimumTotal === undefined ? 0 : minimumTotal - modifier);
  if (minimum > 1) options.minimum = Math.max(minimum, options.minimum ?? 0);
}

/** @param {Dnd5e.RollConfig | Dnd5e.D20Roll} roll */
function isOurs(roll) {
  return roll?.options?.[MODULE_ID] === true;
}

/** @type {Hooks.Function<"dnd5e.preRollSkill">} */
function beforeSkill({ skill, subject, rolls }) {
  const token = actingToken(subject);
  if (!token || skill !== SKILLS.perception || isOurs(rolls[0])) return;
  addToRoll(rolls[0], perceptionHint(token), asDnd5e(subject).system.skills?.[skill].total);
}

/**
 * @param {Dnd5e.D20Roll[]} rolls
 * @param {{skill: string, subject: Actor}} data
 * @param {Perform} perform
 */
function afterSkill([roll], { skill, subject }, perform) {
  const token = actingToken(subject);
  if (token && !isOurs(roll)) readSheetRoll(token, skill, roll, perform).catch(reportError);
}

/** @type {Hooks.Function<"dnd5e.preRollAttack">} */
function beforeAttack({ subject, rolls }) {
  const token = actingToken(attackerBy(subject));
  if (token) addToRoll(rolls[0], { modes: attackModes(token, targetedTokens()) });
}

/** @type {Adapter} */
export const dnd5e = {
  sheetOf: (actor) => sheetOf(asDnd5e(actor)),

  sleepStatus: "sleeping",

  async roll(token, check) {
    const actor = token.actor && asDnd5e(token.actor);
    const skill = SKILLS[check.check];
    const isOverridden = check.check === "stealth" && Number.isFinite(flagOf(token, "stats")?.stealth);
    if (!actor?.system.skills?.[skill] || isOverridden) return generic.roll(token, check);
    const config = { options: { [MODULE_ID]: true } };
    addToRoll(config, check, actor.system.skills[skill].total);
    // With no message, the mode still tells other modules who may see the dice.
    const secrecy = check.secret && { create: false, rollMode: secretMode() };
    const message = { create: true, data: { speaker: ChatMessage.getSpeaker({ token }) }, ...secrecy };
    const process = { skill, rolls: [config], ...(check.bonus && { bonus: String(check.bonus) }) };
    const [roll] = await actor.rollSkill(process, { configure: false }, message) ?? [];
    return roll ? { total: roll.total, die: roll.d20?.total } : null;
  },

  initiativeStatistic: generic.initiativeStatistic,

  isAttack,

  listen(perform) {
    Hooks.on("preCreateChatMessage", maskUnfoundTargets);
    Hooks.on("preCreateChatMessage", whisperNpcCheck);
    Hooks.on("dnd5e.preRollSkill", beforeSkill);
    Hooks.on("dnd5e.postSkillRollConfiguration", noteMessageConfig);
    Hooks.on("dnd5e.rollSkill", (rolls, data) => afterSkill(rolls, data, perform));
    Hooks.on("dnd5e.preRollAttack", beforeAttack);
    watchDeeds();
    watchHidingStatus();
  },
};

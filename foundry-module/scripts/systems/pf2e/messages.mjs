// The pf2e system has no roll hooks, so what a creature does is read from its chat messages, by their author.

import { recordDeed, storeDeed } from "../../core/deeds.mjs";
import { MODULE_ID } from "../../core/flags.mjs";
import { leaseHolder } from "../../core/lease.mjs";
import { browserRules } from "../../core/rule-set.mjs";
import { speakerOf } from "../../core/secrecy.mjs";
import { targetedTokens } from "../../core/tokens.mjs";
import { isInitiativeRead, noteInitiativeRoll } from "../initiative.mjs";
import { deedOnCard, isQuiet, named } from "./cards.mjs";
import { CAUGHT } from "./off-guard.mjs";
import { asPf2e, isCreature } from "./sheet.mjs";

/** A roll option that marks the module's own checks. Unlike a flag, it survives a reroll. */
export const OURS = MODULE_ID;
/** A roll option that marks an attack whose flat check has been offered. */
const AIMED = `${MODULE_ID}:aimed`;

/**
 * The cover effect's modifier takes its slug from the effect's name, which may be translated.
 * @param {{slug: string, source?: string | null}} modifier
 */
function isCover({ slug, source }) {
  const item = /** @type {Pf2e.Item | null} */ (source ? foundry.utils.fromUuidSync(source, { strict: false }) : null);
  return /^(effect-)?cover$/.test(item?.system?.slug ?? slug);
}

/**
 * A check's total without the cover effect, since the service adds cover for each observer.
 * @param {Pf2e.CheckRoll} roll
 * @param {ChatMessage} [message]
 */
export function resultOf(roll, message) {
  const modifiers = message?.flags.pf2e?.modifiers ?? [];
  const bonuses = modifiers.filter(({ type, ignored }) => type === "circumstance" && !ignored);
  /** @param {typeof bonuses} some */
  const best = (some) => Math.max(0, ...some.map(({ modifier }) => modifier));
  const counted = best(bonuses.filter(({ enabled }) => enabled));
  const circumstance = Math.min(counted, best(bonuses.filter((bonus) => !isCover(bonus))));
  // Assurance rolls no die.
  const die = roll.dice[0]?.total;
  return { total: roll.total - counted + circumstance, ...(die && { die }), ...(circumstance && { circumstance }) };
}

/** @param {ChatMessage} message */
export function rolledForInitiative({ flags }) {
  const context = flags.pf2e?.context;
  return context?.type === "initiative" ? named(context.options, "check:statistic:base:")[0] ?? "perception" : null;
}

/**
 * @param {TokenDoc} token
 * @param {ChatMessage} message
 * @param {Pf2e.CheckContext} context
 */
function onCheck(token, message, context) {
  const roll = /** @type {Pf2e.CheckRoll} */ (message.rolls[0]);
  const statistic = rolledForInitiative(message);
  if (statistic) {
    const initiative = {
      statistic: isCreature(asPf2e(token.actor)) ? statistic : "other", ...resultOf(roll, message),
    };
    return noteInitiativeRoll(token, roll.total, initiative);
  }
  const targets = targetedTokens().map(({ id }) => id);
  if (context.type === "attack-roll") {
    const target = context.target?.token?.split(".").at(-1);
    const kind = context.options?.includes(AIMED) ? "aimed-attack" : "attack";
    const offGuard = context.options?.includes(CAUGHT);
    const deed = { kind, targets: target ? [target] : targets, ...(offGuard && { offGuard }) };
    // With no service, a flat check would be offered long after the attack.
    return context.isReroll ? undefined : (leaseHolder() ? storeDeed : recordDeed)(token, deed);
  }
  if (!["skill-check", "perception-check"].includes(context.type)) return undefined;
  const actions = named(context.options, "action:");
  const { checkDeeds } = browserRules();
  const own = actions.find((action) => Object.hasOwn(checkDeeds, action));
  if (own) {
    const [variant] = named(actions, `${own}:`);
    const deed = { kind: checkDeeds[own], targets, ...(variant && { variant }) };
    return storeDeed(token, { ...deed, ...resultOf(roll, message) });
  }
  const isAct = actions.length > 0 && !context.isReroll && !actions.some(isQuiet);
  return isAct ? recordDeed(token, { kind: "act" }) : undefined;
}

/**
 * @param {TokenDoc} token
 * @param {ChatMessage} message
 */
function onCard(token, message) {
  const kind = deedOnCard(message, asPf2e(token.actor));
  if (!kind) return undefined;
  if (!Object.values(browserRules().cardDeeds).includes(kind)) return recordDeed(token, { kind });
  return storeDeed(token, { kind, targets: targetedTokens().map(({ id }) => id) });
}

/**
 * For the `createChatMessage` hook.
 * @param {ChatMessage} message
 * @param {string} userId
 */
export async function readMessage(message, userId) {
  if (userId !== game.user.id || !isInitiativeRead()) return;
  const token = speakerOf(message);
  const context = message.flags.pf2e?.context;
  if (!token?.isOwner || context?.options?.includes(OURS)) return;
  await (message.rolls.length && context ? onCheck(token, message, context) : onCard(token, message));
}

/**
 * For the `renderCheckModifiersDialog` hook: the one moment at which the system shows an attack before it is rolled.
 * @param {Pf2e.CheckDialog} dialog
 */
export async function readDialog({ context: { type, options, token, origin, target } }) {
  const attacker = origin?.token ?? token;
  if (type !== "attack-roll" || !isInitiativeRead() || !leaseHolder() || !attacker?.isOwner || !target?.token) return;
  // The dialog is drawn again at each change.
  if (!(options instanceof Set) || options.has(AIMED)) return;
  options.add(AIMED);
  await storeDeed(attacker, { kind: "aim", targets: [target.token.id] });
}

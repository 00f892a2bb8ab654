// Keeps each token's `initiative` flag in step with the combat tracker. Whoever changes the tracker writes it.

import { reportError } from "../core/errors.mjs";
import { flagOf, marksOn, MODULE_ID, replaceFlags, sneakOf } from "../core/flags.mjs";
import { browserRules } from "../core/rule-set.mjs";
import { isEnabled } from "../core/settings.mjs";
import { updateTokens } from "../core/tokens.mjs";
import { notify } from "../core/wording.mjs";

/**
 * Marks a change of the tracker that the flags already account for.
 * @type {object}
 */
export const SETTLED = { [MODULE_ID]: { settled: true } };

/** @type {WeakMap<TokenDoc, {shown: number, initiative: Stealth.Initiative}>}  Rolled, and not yet in the tracker. */
const rolled = new WeakMap();
/** @type {Map<TokenDoc, Stealth.Initiative | null>}  One update of many combatants makes one of their tokens. */
const unwritten = new Map();
let isRerolling = false;

export function isInitiativeRead() {
  return isEnabled() && browserRules().readsInitiative;
}

/**
 * What a token rolls for initiative.
 * @param {TokenDoc} token
 * @param {string} [onSheet]  The choice on its sheet, which holds while it is not sneaking.
 */
export function statisticOf(token, onSheet = "perception") {
  const sneak = sneakOf(token);
  if (!sneak) return onSheet;
  return sneak.perception === true ? "perception" : browserRules().sneakingInitiative ?? onSheet;
}

/**
 * The flags for an initiative, with the sneak that it may start.
 * @param {TokenDoc} token
 * @param {Stealth.Initiative | null} initiative
 */
export function initiativeFlags(token, initiative) {
  const starts = initiative?.statistic === browserRules().sneakingInitiative && !sneakOf(token);
  return replaceFlags({ initiative, ...(starts && { sneak: { id: foundry.utils.randomID() } }) });
}

async function write() {
  const changes = [...unwritten].filter(([token, initiative]) => initiative || flagOf(token, "initiative"));
  unwritten.clear();
  for (const scene of new Set(changes.flatMap(([token]) => token.parent ?? []))) {
    await updateTokens(scene, changes.filter(([token]) => token.parent === scene)
      .map(([token, initiative]) => [token, initiativeFlags(token, initiative)]));
  }
}

/**
 * @param {TokenDoc | null} token
 * @param {Stealth.Initiative | null} initiative
 */
function store(token, initiative) {
  if (!token?.isOwner) return;
  if (!unwritten.size) queueMicrotask(() => write().catch(reportError));
  unwritten.set(token, initiative);
}

/**
 * @param {Combatant} combatant
 * @param {(token: TokenDoc) => string} statisticFor  Says what a number that was typed in stands for.
 */
function follow({ token, initiative: shown, parent: combat }, statisticFor) {
  if (!token) return;
  const roll = rolled.get(token);
  rolled.delete(token);
  // A new number with no roll is then a Delay or a drag.
  const isFixed = browserRules().initiativeFixedOnceBegun && combat?.started && flagOf(token, "initiative");
  if (typeof shown !== "number" || !Number.isFinite(shown)) store(token, null);
  else if (roll && roll.shown === shown) store(token, roll.initiative);
  else if (!isRerolling && !isFixed) store(token, { statistic: statisticFor(token), total: Math.floor(shown) });
  else if (!isRerolling) tellHowToCorrect(token);
}

/**
 * A typed Stealth may have been mistyped, and a number typed over it looks just like a drag.
 * @param {TokenDoc} token
 */
function tellHowToCorrect(token) {
  const { statistic, total = "", die } = flagOf(token, "initiative") ?? {};
  if (game.user.isGM && sneakOf(token) && statistic === browserRules().sneakingInitiative && !die) {
    notify("info", "pf2e.number-ignored", { name: token.name, total });
  }
}

/** A reroll may reach the tracker before its message, and must not be taken for a number typed in. */
export function expectReroll() {
  isRerolling = true;
}

/**
 * Tells what lies behind a number that is about to reach the tracker.
 * @param {TokenDoc} token
 * @param {number} shown
 * @param {Stealth.Initiative} initiative
 */
export function noteInitiativeRoll(token, shown, initiative) {
  if (!isInitiativeRead()) return;
  isRerolling = false;
  rolled.set(token, { shown, initiative });
  if (token.combatant?.initiative === shown) follow(token.combatant, () => initiative.statistic);
}

/**
 * Whether a change of the tracker is this user's own, and has yet to reach the flags.
 * @param {object} options
 * @param {string} userId
 */
function isNews(options, userId) {
  return userId === game.user.id && !marksOn(options).settled && browserRules().readsInitiative;
}

/** @param {(token: TokenDoc) => string} statisticFor  What a token rolls for initiative. */
export function watchInitiative(statisticFor) {
  Hooks.on("createCombatant", (combatant, options, userId) => {
    if (isNews(options, userId)) follow(combatant, statisticFor);
  });
  Hooks.on("updateCombatant", (combatant, changed, options, userId) => {
    if (isNews(options, userId) && "initiative" in changed) follow(combatant, statisticFor);
  });
  Hooks.on("deleteCombatant", ({ token }, options, userId) => {
    if (isNews(options, userId)) store(token, null);
  });
  // Resetting initiative rewrites the combatants through their combat.
  Hooks.on("updateCombat", (combat, changed, options, userId) => {
    if (!isNews(options, userId) || !("combatants" in changed)) return;
    for (const { token, initiative } of combat.combatants) if (initiative === null) store(token, null);
  });
  Hooks.on("deleteCombat", (combat, options, userId) => {
    if (isNews(options, userId)) for (const { token } of combat.combatants) store(token, null);
  });
}

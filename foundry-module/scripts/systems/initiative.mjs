// Keeps each token's `initiative` flag in step with the combat tracker. Whoever changes the tracker writes it.

import { reportError } from "../core/errors.mjs";
import { flagOf, MODULE_ID, replaceFlags, sneakOf } from "../core/flags.mjs";
import { browserRules } from "../core/rule-set.mjs";
import { isEnabled } from "../core/settings.mjs";
import { updateTokens } from "../core/tokens.mjs";
import { notify } from "../core/wording.mjs";

/** @typedef {{statistic: string, total: number, die?: number, circumstance?: number}} Initiative */

/** Marks a change of the tracker that the flags already account for. */
export const SETTLED = { [MODULE_ID]: { settled: true } };

/** @type {WeakMap<TokenDocument, {shown: number, initiative: Initiative}>}  Rolled, and not yet in the tracker. */
const rolled = new WeakMap();
/** @type {Map<TokenDocument, Initiative | null>}  One update of many combatants makes one of their tokens. */
const unwritten = new Map();
let isRerolling = false;

export function isInitiativeRead() {
  return isEnabled() && browserRules().readsInitiative;
}

/**
 * What a token rolls for initiative.
 * @param {TokenDocument} token
 * @param {string} [onSheet]  The choice on its sheet, which holds while it is not sneaking.
 */
export function statisticOf(token, onSheet = "perception") {
  const sneak = sneakOf(token);
  if (!sneak) return onSheet;
  return sneak.perception === true ? "perception" : browserRules().sneakingInitiative ?? onSheet;
}

/**
 * The flags for an initiative, with the sneak that it may start.
 * @param {TokenDocument} token
 * @param {Initiative | null} initiative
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
 * @param {TokenDocument | null} token
 * @param {Initiative | null} initiative
 */
function store(token, initiative) {
  if (!token?.isOwner) return;
  if (!unwritten.size) queueMicrotask(() => write().catch(reportError));
  unwritten.set(token, initiative);
}

/**
 * @param {any} combatant
 * @param {(token: TokenDocument) => string} statisticFor  Says what a number that was typed in stands for.
 */
function follow({ token, initiative: shown, parent: combat }, statisticFor) {
  if (!token) return;
  const roll = rolled.get(token);
  rolled.delete(token);
  // A new number with no roll is then a Delay or a drag.
  const isFixed = browserRules().initiativeFixedOnceBegun && combat.started && flagOf(token, "initiative");
  if (!Number.isFinite(shown)) store(token, null);
  else if (roll && roll.shown === shown) store(token, roll.initiative);
  else if (!isRerolling && !isFixed) store(token, { statistic: statisticFor(token), total: Math.floor(shown) });
  else if (!isRerolling) tellHowToCorrect(token);
}

/**
 * A typed Stealth may have been mistyped, and a number typed over it looks just like a drag.
 * @param {TokenDocument} token
 */
function tellHowToCorrect(token) {
  const { statistic, total, die } = flagOf(token, "initiative");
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
 * @param {TokenDocument} token
 * @param {number} shown
 * @param {Initiative} initiative
 */
export function noteInitiativeRoll(token, shown, initiative) {
  if (!isInitiativeRead()) return;
  isRerolling = false;
  rolled.set(token, { shown, initiative });
  if (token.combatant?.initiative === shown) follow(token.combatant, () => initiative.statistic);
}

/**
 * @param {string} name
 * @param {(document: any, changed: any) => void} handler  Called for this user's own changes.
 */
function onOwn(name, handler) {
  Hooks.on(/** @type {any} */ (name), (/** @type {any[]} */ ...args) => {
    const [options, userId] = args.slice(-2);
    const isNews = userId === game.user.id && !options[MODULE_ID]?.settled;
    if (isNews && browserRules().readsInitiative) handler(args[0], args[1]);
  });
}

/** @param {(token: TokenDocument) => string} statisticFor  What a token rolls for initiative. */
export function watchInitiative(statisticFor) {
  onOwn("createCombatant", (combatant) => follow(combatant, statisticFor));
  onOwn("updateCombatant", (combatant, changed) => "initiative" in changed && follow(combatant, statisticFor));
  onOwn("deleteCombatant", ({ token }) => store(token, null));
  // Resetting initiative rewrites the combatants through their combat.
  onOwn("updateCombat", (combat, changed) => {
    if (!("combatants" in changed)) return;
    for (const { token, initiative } of combat.combatants) if (initiative === null) store(token, null);
  });
  onOwn("deleteCombat", (combat) => {
    for (const { token } of combat.combatants) store(token, null);
  });
}

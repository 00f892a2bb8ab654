// Starts and ends sneaks by the signs on a pf2e sheet. The catalogue says which signs count, and when.

import { reportError } from "../../core/errors.mjs";
import { MODULE_ID, replaceFlags, sneakOf } from "../../core/flags.mjs";
import { browserRules } from "../../core/rule-set.mjs";
import { updateTokens } from "../../core/tokens.mjs";
import { isInitiativeRead } from "../initiative.mjs";
import { asPf2e, explores, featuresOn, FOLLOWING, followsExpertInStealth, isCreature } from "./sheet.mjs";

/** @type {Record<Stealth.SneakSign, (actor: Pf2e.Actor) => boolean>} */
const SIGNS = {
  "avoid-notice": (actor) => explores(actor, "avoid-notice"),
  "follows-stealth": followsExpertInStealth,
  "legendary-sneak": (actor) => Boolean(actor.system.exploration?.length) && featuresOn(actor).has("legendary-sneak"),
  "stealth-initiative": (actor) => actor.system.initiative?.statistic === "stealth",
  "invisible-npc": (actor) => actor.type === "npc" && !actor.hasPlayerOwner && actor.hasCondition("invisible"),
};

/**
 * @param {Actor | null} document
 * @param {Stealth.SneakSign[]} signs
 */
function showsAny(document, signs) {
  const actor = asPf2e(document);
  return !!actor && isCreature(actor) && signs.some((sign) => SIGNS[sign](actor));
}

/** @param {Actor | null} actor */
function avoidsNotice(actor) {
  return showsAny(actor, browserRules().sneakSigns);
}

/** @param {Actor | null} actor */
export function entersCombatSneaking(actor) {
  return showsAny(actor, browserRules().sneakSignsEnteringCombat);
}

/** `fromSheet` lets the sheet end this sneak, and no other. */
function newSneak() {
  return { id: foundry.utils.randomID(), fromSheet: true };
}

/**
 * In an encounter the sheet has no say: hiding takes an action.
 * @param {Actor} actor
 * @param {Combat} [ended]
 */
async function followSheet(actor, ended) {
  const isAvoiding = avoidsNotice(actor);
  const fighting = game.combats.filter((combat) => combat.started && combat !== ended)
    .flatMap(({ combatants }) => combatants.map(({ token }) => token));
  for (const scene of game.scenes) {
    const tokens = scene.tokens.filter((token) => (
      (token === actor.token || (!actor.token && token.actorLink && token.actorId === actor.id))
      && !fighting.includes(token) && (isAvoiding ? !sneakOf(token) : sneakOf(token)?.fromSheet === true)
    ));
    // The new sneak must never be stored beside the roll of the encounter that has ended.
    const flags = () => replaceFlags({ sneak: isAvoiding ? newSneak() : null, ...(ended && { initiative: null }) });
    await updateTokens(scene, tokens.map((token) => [token, flags()]));
  }
}

/**
 * For a sign that was on the sheet before the module could see it come.
 * @param {Combatant} combatant
 */
function sneakIntoCombat({ token }) {
  if (!token?.parent || !token.isOwner || sneakOf(token) || !entersCombatSneaking(token.actor)) return;
  updateTokens(token.parent, [[token, replaceFlags({ sneak: newSneak() })]]).catch(reportError);
}

/** @param {string} userId */
function isMine(userId) {
  return userId === game.user.id && isInitiativeRead();
}

export function watchExploration() {
  Hooks.on("updateActor", (actor, changed, _options, userId) => {
    const { system } = /** @type {{system?: Partial<Pf2e.ActorData>}} */ (changed);
    if (isMine(userId) && (system?.exploration || system?.initiative?.statistic)) followSheet(actor).catch(reportError);
  });
  for (const name of /** @type {const} */ (["createItem", "deleteItem"])) {
    Hooks.on(name, (/** @type {unknown} */ item, /** @type {unknown} */ _options, /** @type {string} */ userId) => {
      const { actor, system: { slug } } = /** @type {Pf2e.Item} */ (item);
      const matters = slug === FOLLOWING || (slug === "invisible" && asPf2e(actor)?.type === "npc");
      if (isMine(userId) && actor && matters) followSheet(actor).catch(reportError);
    });
  }
  Hooks.on("preCreateToken", (token) => {
    if (!isInitiativeRead() || sneakOf(token) || !avoidsNotice(token.actor)) return;
    token.updateSource(/** @type {object} */ ({ [`flags.${MODULE_ID}.sneak`]: newSneak() }));
  });
  Hooks.on("preCreateCombatant", (combatant) => {
    if (isInitiativeRead()) sneakIntoCombat(combatant);
  });
  Hooks.on("createCombat", (combat, _options, userId) => {
    if (isMine(userId)) combat.combatants.forEach(sneakIntoCombat);
  });
  Hooks.on("deleteCombat", (combat, _options, userId) => {
    if (!isMine(userId)) return;
    for (const { actor } of combat.combatants) {
      const goesOn = actor && showsAny(actor, browserRules().sneakSignsLeavingCombat);
      if (goesOn) followSheet(actor, combat).catch(reportError);
    }
  });
}

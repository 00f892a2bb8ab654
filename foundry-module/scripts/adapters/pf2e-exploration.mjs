// Avoid Notice, as the pf2e sheet says it: the exploration activity, Follow the Expert, Stealth for initiative, or an
// NPC's Invisible condition.

import { isInitiativeRead } from "../actions/initiative.mjs";
import { reportError } from "../errors.mjs";
import { MODULE_ID, replaceFlags, sneakOf } from "../flags.mjs";
import { updateTokens } from "../tokens.mjs";
import { choicesOf, isCreature, isInvisibleNpc } from "./pf2e-sheet.mjs";

const FOLLOWING = "effect-follow-the-expert";

/** @param {any} actor */
function exploresUnnoticed(actor) {
  /** @type {string[]} */
  const activities = actor.system.exploration ?? [];
  return activities.some((id) => actor.items.get(id)?.system.slug === "avoid-notice")
    || choicesOf(actor, FOLLOWING)?.followTheExpertSkill === "stealth";
}

/** @param {any} actor */
function avoidsNotice(actor) {
  return isCreature(actor)
    && (exploresUnnoticed(actor) || actor.system.initiative?.statistic === "stealth" || isInvisibleNpc(actor));
}

/** `fromSheet` lets the sheet end this sneak, and no other. */
function newSneak() {
  return { id: foundry.utils.randomID(), fromSheet: true };
}

/**
 * In an encounter the sheet has no say: hiding takes an action.
 * @param {any} actor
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
 * For an NPC that was invisible before the module could see it become so.
 * @param {any} combatant
 */
function concealInvisible({ token }) {
  if (!token?.isOwner || sneakOf(token) || !isInvisibleNpc(token.actor)) return;
  updateTokens(token.parent, [[token, replaceFlags({ sneak: newSneak() })]]).catch(reportError);
}

/** @param {string} userId */
function isMine(userId) {
  return userId === game.user.id && isInitiativeRead();
}

export function watchExploration() {
  Hooks.on("updateActor", (actor, /** @type {any} */ { system }, _options, userId) => {
    if (isMine(userId) && (system?.exploration || system?.initiative?.statistic)) followSheet(actor).catch(reportError);
  });
  for (const name of /** @type {const} */ (["createItem", "deleteItem"])) {
    Hooks.on(name, (/** @type {any} */ item, /** @type {unknown} */ _options, /** @type {string} */ userId) => {
      const { actor, system: { slug } } = item;
      const matters = slug === FOLLOWING || (slug === "invisible" && actor?.type === "npc");
      if (isMine(userId) && actor && matters) followSheet(actor).catch(reportError);
    });
  }
  Hooks.on("preCreateToken", (/** @type {any} */ token) => {
    if (!isInitiativeRead() || sneakOf(token) || !avoidsNotice(token.actor)) return;
    token.updateSource({ [`flags.${MODULE_ID}.sneak`]: newSneak() });
  });
  Hooks.on("preCreateCombatant", (combatant) => {
    if (isInitiativeRead()) concealInvisible(combatant);
  });
  Hooks.on("createCombat", (combat, _options, userId) => {
    if (isMine(userId)) combat.combatants.forEach(concealInvisible);
  });
  Hooks.on("deleteCombat", (combat, _options, userId) => {
    if (!isMine(userId)) return;
    for (const { actor } of combat.combatants) {
      if (isCreature(actor) && exploresUnnoticed(actor)) followSheet(actor, combat).catch(reportError);
    }
  });
}

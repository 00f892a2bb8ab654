// The pf2e system, 7.x and 8.x.

import { expectReroll, isInitiativeRead, statisticOf, watchInitiative } from "../actions/initiative.mjs";
import { reportError } from "../errors.mjs";
import { flagOf, sneakOf } from "../flags.mjs";
import { generic } from "./generic.mjs";
import { watchExploration } from "./pf2e-exploration.mjs";
import { extendAuraBearer, maskOpposer } from "./pf2e-leaks.mjs";
import { OURS, readDialog, readMessage, resultOf, rolledForInitiative } from "./pf2e-messages.mjs";
import { isCreature, isInvisibleNpc, preparedScene, preparedToken, sheetOf } from "./pf2e-sheet.mjs";

/** @import { Adapter } from "./index.mjs" */

/** @type {Record<string, string>}  The system's action for each purpose, so that bonuses to that action count. */
const ACTIONS = { hide: "action:hide", sneak: "action:sneak", search: "action:seek" };
/** @type {Record<string, string>} */
const OVERRIDES = { stealth: "stealth", perception: "perceptionDc" };

/**
 * The actor's initiative as if its sheet named this statistic. The sheet stays as it is.
 * @param {any} actor
 * @param {string} statistic
 */
export function initiativeBy({ initiative }, statistic) {
  const { actor, tiebreakPriority } = initiative ?? {};
  return initiative && new initiative.constructor(actor, { statistic, tiebreakPriority });
}

/**
 * Has whoever is sneaking roll Stealth for initiative, whatever the sheet says.
 * @param {any} Base
 * @returns {any}
 */
function extendEncounter(Base) {
  return class StealthEncounter extends Base {
    /**
     * @param {string | string[]} ids
     * @param {any} [options]
     */
    async rollInitiative(ids, options = {}) {
      const sneaks = [ids].flat().map((id) => this.combatants.get(id)).filter((combatant) => (
        isInitiativeRead() && combatant?.isOwner && combatant.actor?.initiative
        && (sneakOf(combatant.token) || isInvisibleNpc(combatant.actor))
      ));
      for (const combatant of sneaks) {
        const { id, actor, token } = combatant;
        const statistic = statisticOf(token);
        const extraRollOptions = [...options.extraRollOptions ?? [], "action:avoid-notice"];
        if (options.secret) extraRollOptions.push("secret");
        // The options hold the GM's choice of a blind roll.
        const result = await initiativeBy(actor, statistic)
          .roll({ ...options, combatant, token, extraRollOptions, updateTracker: false });
        if (result) await this.setInitiative(id, result.roll.total, statistic);
      }
      const rest = [ids].flat().filter((id) => !sneaks.some((combatant) => combatant.id === id));
      return rest.length ? super.rollInitiative(rest, options) : this;
    }
  };
}

/** @type {Adapter} */
export const pf2e = {
  rules: "pf2e",

  sheetOf,
  preparedToken,
  preparedScene,

  async roll(token, request) {
    const { check, purpose = "", secret } = request;
    /** @type {any} */
    const actor = token.actor;
    const isInitiative = purpose === "initiative";
    const isOverridden = Number.isFinite(flagOf(token, "stats")?.[OVERRIDES[check]]);
    const statistic = actor && ((isInitiative && initiativeBy(actor, check)?.statistic) || actor.getStatistic(check));
    if (!statistic || isOverridden) return generic.roll(token, request);
    const action = isInitiative && sneakOf(token) ? "action:avoid-notice" : ACTIONS[purpose];
    /** @type {unknown} */
    let message;
    const roll = await statistic.roll({
      token, skipDialog: true, createMessage: !secret, extraRollOptions: [OURS, "secret", ...(action ? [action] : [])],
      callback: (/** @type {unknown[]} */ ...args) => { message = args[2]; },
    });
    return roll ? resultOf(roll, message) : null;
  },

  initiativeStatistic(actor) {
    if (isInvisibleNpc(actor)) return "stealth";
    return isCreature(actor) ? actor.system.initiative?.statistic : "other";
  },

  isAttack: (/** @type {any} */ message) => message.flags.pf2e?.context?.type === "attack-roll",

  startsSneak: (message) => isInitiativeRead() && rolledForInitiative(message) === "stealth",

  listen() {
    CONFIG.Combat.documentClass = extendEncounter(CONFIG.Combat.documentClass);
    CONFIG.Token.objectClass = extendAuraBearer(CONFIG.Token.objectClass);
    watchInitiative();
    watchExploration();
    Hooks.on("createChatMessage", (message, _options, userId) => {
      readMessage(message, userId).catch(reportError);
    });
    Hooks.on("renderChatMessageHTML", maskOpposer);
    Hooks.on(/** @type {any} */ ("renderCheckModifiersDialog"), (/** @type {unknown} */ dialog) => {
      readDialog(dialog).catch(reportError);
    });
    Hooks.on("pf2e.reroll", (oldRoll) => {
      if (oldRoll.options.type === "initiative") expectReroll();
    });
  },
};

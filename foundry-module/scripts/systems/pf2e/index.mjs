// The pf2e system, 7.x and 8.x.

import { reportError } from "../../core/errors.mjs";
import { flagOf, sneakOf } from "../../core/flags.mjs";
import { browserRules, inAnyRuleSet } from "../../core/rule-set.mjs";
import { generic } from "../generic.mjs";
import { expectReroll, isInitiativeRead, statisticOf, watchInitiative } from "../initiative.mjs";
import { entersCombatSneaking, watchExploration } from "./exploration.mjs";
import { OURS, readDialog, readMessage, resultOf, rolledForInitiative } from "./messages.mjs";
import { isCreature, preparedScene, preparedToken, sheetOf } from "./sheet.mjs";

/** @import { Adapter } from "../index.mjs" */

/** @type {Record<string, string>} */
const OVERRIDES = { stealth: "stealth", perception: "perceptionDc" };

/**
 * The roll options of the system's action for a kind of deed, so that bonuses to that action count.
 * @param {string} kind
 * @param {string} [variant]
 */
function actionOptions(kind, variant) {
  const action = inAnyRuleSet(({ browser }) => Object.entries(browser.checkDeeds).find(([, deed]) => deed === kind));
  return action ? [`action:${action[0]}`, ...(variant ? [`action:${action[0]}:${variant}`] : [])] : [];
}

/** @param {TokenDocument} token */
function initiativeStatistic(token) {
  /** @type {any} */
  const actor = token.actor;
  const sneaking = entersCombatSneaking(actor) ? browserRules().sneakingInitiative : null;
  return statisticOf(token, sneaking ?? (isCreature(actor) ? actor.system.initiative?.statistic : "other"));
}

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
        && (sneakOf(combatant.token) || entersCombatSneaking(combatant.actor))
      ));
      for (const combatant of sneaks) {
        const { id, actor, token } = combatant;
        const statistic = initiativeStatistic(token);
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
  sheetOf,
  preparedToken,
  preparedScene,
  initiativeStatistic,

  async roll(token, request) {
    const { check, purpose = "", variant, secret } = request;
    /** @type {any} */
    const actor = token.actor;
    const isInitiative = purpose === "initiative";
    const isOverridden = Number.isFinite(flagOf(token, "stats")?.[OVERRIDES[check]]);
    const statistic = actor && ((isInitiative && initiativeBy(actor, check)?.statistic) || actor.getStatistic(check));
    if (!statistic || isOverridden) return generic.roll(token, request);
    const action = isInitiative && sneakOf(token) ? ["action:avoid-notice"] : actionOptions(purpose, variant);
    /** @type {unknown} */
    let message;
    const roll = await statistic.roll({
      token, skipDialog: true, createMessage: !secret, extraRollOptions: [OURS, "secret", ...action],
      callback: (/** @type {unknown[]} */ ...args) => { message = args[2]; },
    });
    return roll ? resultOf(roll, message) : null;
  },

  isAttack: (/** @type {any} */ message) => message.flags.pf2e?.context?.type === "attack-roll",

  startsSneak(message) {
    const statistic = rolledForInitiative(message);
    return isInitiativeRead() && statistic !== null && statistic === browserRules().sneakingInitiative;
  },

  listen() {
    CONFIG.Combat.documentClass = extendEncounter(CONFIG.Combat.documentClass);
    watchInitiative(initiativeStatistic);
    watchExploration();
    Hooks.on("createChatMessage", (message, _options, userId) => {
      readMessage(message, userId).catch(reportError);
    });
    Hooks.on(/** @type {any} */ ("renderCheckModifiersDialog"), (/** @type {unknown} */ dialog) => {
      readDialog(dialog).catch(reportError);
    });
    Hooks.on("pf2e.reroll", (oldRoll) => {
      if (oldRoll.options.type === "initiative") expectReroll();
    });
  },
};

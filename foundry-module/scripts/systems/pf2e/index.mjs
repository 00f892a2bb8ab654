// The pf2e system, 7.x and 8.x.

import { reportError } from "../../core/errors.mjs";
import { flagOf, sneakOf } from "../../core/flags.mjs";
import { browserRules, inAnyRuleSet } from "../../core/rule-set.mjs";
import { generic } from "../generic.mjs";
import { expectReroll, isInitiativeRead, statisticOf, watchInitiative } from "../initiative.mjs";
import { entersCombatSneaking, watchExploration } from "./exploration.mjs";
import { OURS, readDialog, readMessage, resultOf, rolledForInitiative } from "./messages.mjs";
import { masterOf } from "./minions.mjs";
import { applyOffGuard } from "./off-guard.mjs";
import { asPf2e, isCreature, preparedScene, preparedToken, sheetOf } from "./sheet.mjs";

/** @import { Adapter } from "../index.mjs" */

/** @type {Record<string, keyof Stealth.Sheet>} */
const OVERRIDES = { stealth: "stealth", perception: "perceptionDc" };

/**
 * The roll options of the system's action for a kind of deed, so that bonuses to that action count.
 * @param {string} kind
 * @param {string} [variant]
 */
function actionOptions(kind, variant) {
  // Trap Finder's bonus hangs on this option (`packs/feats/trap-finder.json`).
  if (kind === "notice") return variant === "trap" ? ["trap"] : [];
  const action = inAnyRuleSet(({ browser }) => Object.entries(browser.checkDeeds).find(([, deed]) => deed === kind));
  return action ? [`action:${action[0]}`, ...(variant ? [`action:${action[0]}:${variant}`] : [])] : [];
}

/** @param {TokenDoc} token */
function initiativeStatistic(token) {
  const actor = asPf2e(token.actor);
  const sneaking = entersCombatSneaking(token.actor) ? browserRules().sneakingInitiative : null;
  return statisticOf(token, sneaking ?? (isCreature(actor) ? actor?.system.initiative?.statistic : "other"));
}

/**
 * The actor's initiative as if its sheet named this statistic. The sheet stays as it is.
 * @param {Pf2e.Actor} actor
 * @param {string} statistic
 */
export function initiativeBy({ initiative }, statistic) {
  if (!initiative) return null;
  const { actor, tiebreakPriority } = initiative;
  return new initiative.constructor(actor, { statistic, tiebreakPriority });
}

/**
 * The system lets the mode in `messageOptions` come first: `rollMode` in 7.x, and `messageMode` in 8.x.
 * @param {Pf2e.InitiativeOptions} options
 */
function modeIn({ messageOptions = {} }) {
  return Object.fromEntries(Object.entries(messageOptions)
    .filter(([key, mode]) => mode && ["rollMode", "messageMode"].includes(key)));
}

/**
 * Has whoever is sneaking roll Stealth for initiative, whatever the sheet says.
 * @param {typeof Pf2e.Encounter} Base
 */
function extendEncounter(Base) {
  return class StealthEncounter extends Base {
    /**
     * @override
     * @param {string | string[]} ids
     * @param {Pf2e.InitiativeOptions} [options]
     */
    async rollInitiative(ids, options = {}) {
      const rest = [];
      for (const id of [ids].flat()) {
        const combatant = this.combatants.get(id);
        const token = combatant?.token;
        const isOurs = isInitiativeRead() && combatant?.isOwner && token
          && (sneakOf(token) || entersCombatSneaking(combatant.actor));
        const actor = asPf2e(combatant?.actor);
        if (!isOurs || !actor?.initiative) {
          rest.push(id);
          continue;
        }
        const statistic = initiativeStatistic(token);
        const extraRollOptions = [...options.extraRollOptions ?? [], "action:avoid-notice"];
        if (options.secret) extraRollOptions.push("secret");
        // The options hold the GM's choice of a blind roll.
        const result = await initiativeBy(actor, statistic)
          ?.roll({ ...options, ...modeIn(options), combatant, token, extraRollOptions, updateTracker: false });
        if (result) await this.setInitiative(id, result.roll.total, statistic);
      }
      return rest.length ? super.rollInitiative(rest, options) : this;
    }
  };
}

/** @type {Adapter} */
export const pf2e = {
  sheetOf,
  sleepStatus: "unconscious", // The system passes a condition's slug on to `toggleCondition` (`actor/base.ts`).
  preparedToken,
  preparedScene,
  initiativeStatistic,
  masterOf,

  // Surprise Attack goes by the statistic that its combatant rolled.
  combatantFlags(token) {
    const statistic = flagOf(token, "initiative")?.statistic;
    return statistic && statistic !== "other" ? { pf2e: { initiativeStatistic: statistic } } : {};
  },

  async roll(token, request) {
    const { check, purpose = "", variant, secret } = request;
    const actor = asPf2e(token.actor);
    const isInitiative = purpose === "initiative";
    const isOverridden = Number.isFinite(flagOf(token, "stats")?.[OVERRIDES[check]]);
    const statistic = actor && ((isInitiative && initiativeBy(actor, check)?.statistic) || actor.getStatistic(check));
    if (!statistic || isOverridden) return generic.roll(token, request);
    const action = isInitiative && sneakOf(token) ? ["action:avoid-notice"] : actionOptions(purpose, variant);
    /** @type {ChatMessage | undefined} */
    let message;
    const roll = await statistic.roll({
      token, skipDialog: true, createMessage: !secret, extraRollOptions: [OURS, "secret", ...action],
      callback: (_roll, _outcome, made) => { message = made; },
    });
    return roll ? resultOf(roll, message) : null;
  },

  isAttack: (message) => message.flags.pf2e?.context?.type === "attack-roll",

  startsSneak(message) {
    const statistic = rolledForInitiative(message);
    return isInitiativeRead() && statistic !== null && statistic === browserRules().sneakingInitiative;
  },

  listen() {
    const config = /** @type {{documentClass: typeof Pf2e.Encounter}} */ (/** @type {unknown} */ (CONFIG.Combat));
    config.documentClass = extendEncounter(config.documentClass);
    watchInitiative(initiativeStatistic);
    watchExploration();
    applyOffGuard();
    Hooks.on("createChatMessage", (message, _options, userId) => {
      readMessage(message, userId).catch(reportError);
    });
    Hooks.on("renderCheckModifiersDialog", (dialog) => {
      readDialog(dialog).catch(reportError);
    });
    Hooks.on("pf2e.reroll", (oldRoll) => {
      if (oldRoll.options.type === "initiative") expectReroll();
    });
  },
};

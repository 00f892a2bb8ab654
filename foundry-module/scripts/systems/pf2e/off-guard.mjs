// Makes a target off-guard to an attacker that is hidden from it, for that attack and its damage.
// Nothing is stored on an actor, and the attack's dialog shows neither the DC nor the target's conditions. So a player
// learns it from the roll and no sooner, and nothing is left when the module is turned off.

import { reportError } from "../../core/errors.mjs";
import { MODULE_ID } from "../../core/flags.mjs";
import { attackModes } from "../hints.mjs";
import { isInitiativeRead } from "../initiative.mjs";

/** The roll option by which a damage roll knows its attack. It survives a reroll. */
export const CAUGHT = `${MODULE_ID}:off-guard`;
const DAMAGE_SELECTORS = ["strike-damage", "attack-spell-damage"];
const MESSAGES_SEARCHED = 50;

/** @type {WeakSet<object>} */
const extended = new WeakSet();

/** @param {Pf2e.System} system */
function offGuard({ ConditionManager }) {
  return ConditionManager.getCondition("off-guard").toObject();
}

/**
 * The system has already made a copy of the target for this roll, and reads the DC once the die is cast.
 * @param {Pf2e.System} system
 * @param {Pf2e.RollContext} context
 */
function catchOffGuard(system, { type, options, origin, token, target, dc }) {
  const attacker = origin?.token ?? token;
  if (type !== "attack-roll" || !attacker || !target?.token || !target.actor || !options) return;
  if (!isInitiativeRead() || !attackModes(attacker, [target.token]).includes("off-guard")) return;
  const [before, after] = [target.actor, target.actor.getContextualClone([], [offGuard(system)])];
  if (dc && ["ac", "armor"].includes(dc.slug ?? "") && before.armorClass && after.armorClass) {
    dc.value += after.armorClass.value - before.armorClass.value;
    dc.statistic = after.armorClass;
  }
  target.actor = after;
  for (const option of [CAUGHT, ...after.getSelfRollOptions("target")]) options.add(option);
}

/**
 * By then the attack has ended the sneak, so the attack's own message is asked.
 * @param {Pf2e.Actor} attacker
 * @param {Iterable<string>} options  Of the damage roll.
 */
function wasCaughtOffGuard(attacker, options) {
  const target = [...options].find((option) => option.startsWith("target:signature:")) ?? "";
  const attack = game.messages.contents.slice(-MESSAGES_SEARCHED).map(({ flags }) => flags.pf2e?.context)
    .findLast((context) => (
      context?.type === "attack-roll" && context.origin?.actor === attacker.uuid && context.options?.includes(target)
    ));
  return attack?.options?.includes(CAUGHT) ?? false;
}

/**
 * Gives an actor, in memory only, what an Ephemeral Effect rule would.
 * @param {Pf2e.System} system
 * @param {typeof Pf2e.ActorClass} Base
 */
function extendActor(system, Base) {
  const Extended = class extends Base {
    /** @override */
    prepareData() {
      super.prepareData();
      // The system skips an actor that is not yet set up, and one that it has already prepared.
      const effects = this.synthetics?.ephemeralEffects;
      if (!effects || extended.has(effects)) return;
      extended.add(effects);
      for (const selector of DAMAGE_SELECTORS) {
        (effects[selector] ??= { target: [], origin: [] }).target.push(async ({ test = [] } = {}) => (
          isInitiativeRead() && wasCaughtOffGuard(this, test) ? offGuard(system) : null
        ));
      }
    }
  };
  return Object.defineProperty(Extended, "name", { value: Base.name });
}

/** During `init`, before any actor is made. */
export function applyOffGuard() {
  const system = game.pf2e;
  if (!system || !CONFIG.PF2E) return;
  const classes = CONFIG.PF2E.Actor.documentClasses;
  for (const type of ["character", "npc"]) classes[type] = extendActor(system, classes[type]);
  // The system has no hook before a check.
  const { roll } = system.Check;
  system.Check.roll = function (check, context = {}, ...rest) {
    // It settles the modifiers that its dialog lists before it first waits, so these tell nothing.
    const rolling = roll.call(this, check, context, ...rest);
    try {
      catchOffGuard(system, context);
    } catch (error) {
      reportError(error);
    }
    return rolling;
  };
}

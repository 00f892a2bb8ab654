// dnd5e 5.3 on v13, and 6.0 on v14.
import { Actor5e } from "./dnd5e/actor.mjs";
import { Item5e } from "./dnd5e/item.mjs";
import { AdvantageModeField, D20RollModificationField, isSix, SKILLS } from "./dnd5e/prepare.mjs";
import { D20Roll } from "./dnd5e/rolls.mjs";

const STATUSES = `hiding invisible blinded deafened unconscious sleeping incapacitated paralyzed petrified stunned dead
  stable concentrating prone poisoned exhaustion surprised silenced ethereal flying hovering burrowing dodging grappled
  restrained coverHalf coverThreeQuarters coverTotal`.split(/\s+/);
const IMPLIED = {
  sleeping: ["incapacitated", "unconscious"], unconscious: ["incapacitated"], paralyzed: ["incapacitated"],
  petrified: ["incapacitated"], stunned: ["incapacitated"],
};

const shared = isSix() ? { D20RollModificationField } : {};
globalThis.dnd5e = { dataModels: { fields: { AdvantageModeField }, shared }, dice: { D20Roll } };

Hooks.once("init", () => {
  game.dnd5e = Object.assign(globalThis.dnd5e, game.system);
  CONFIG.DND5E = { skills: SKILLS };
  CONFIG.Actor.documentClass = Actor5e;
  CONFIG.Item.documentClass = Item5e;
  CONFIG.ActiveEffect.documentClass = class ActiveEffect5e extends CONFIG.ActiveEffect.documentClass {
    /** A sense's older key still works (foundryvtt/dnd5e 5.3.3, `documents/active-effect.mjs`). */
    apply(actor, change) {
      const key = change.key.replace(/senses\.(\w+(sight|vision|sense))$/, "senses.ranges.$1");
      super.apply(actor, { ...change, key });
    }
  };
  CONFIG.Dice.D20Roll = D20Roll;
  CONFIG.Dice.rolls.push(D20Roll);
  CONFIG.Combat.initiative.formula = "1d20 + @abilities.dex.mod";
  game.settings.register("dnd5e", "rulesVersion", { scope: "world", type: String, default: "modern" });
});

// The list is rebuilt, so what a module added during `init` is lost.
Hooks.once("i18nInit", () => {
  CONFIG.statusEffects = STATUSES
    .map((id) => ({ id, name: id.capitalize(), img: `icons/svg/${id}.svg`, statuses: IMPLIED[id] }));
  Object.assign(CONFIG.specialStatusEffects, {
    BLIND: "blinded", BURROW: "burrowing", HOVER: "hovering", FLY: "flying",
  });
});

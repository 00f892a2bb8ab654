import { mergeObject } from "../../../common/utils.mjs";
import { Actor } from "../../documents/actors.mjs";
import { AdvantageModeField, isSix, modePaths, prepareBase, prepareDerived, SKILLS } from "./prepare.mjs";
import { D20Roll } from "./rolls.mjs";

export class Actor5e extends Actor {
  prepareData() {
    this.system = this.toObject().system;
    super.prepareData();
  }

  /** foundryvtt/dnd5e 5.3.3, `isSuppressed` in `documents/active-effect.mjs`. */
  get appliedEffects() {
    return super.appliedEffects.filter(({ type, parent }) => type !== "enchantment" && !parent.areEffectsSuppressed);
  }

  prepareBaseData() {
    prepareBase(this);
  }

  prepareDerivedData() {
    prepareDerived(this);
  }

  rollSkill(config = {}, dialog = {}, message = {}) {
    if (!this.system.skills) return null;
    if (!SKILLS[config.skill]) return this.rollAbilityCheck(config, dialog, message);
    return this.#check("skill", ["Skill", "SkillV2"], config, dialog, message);
  }

  rollToolCheck(config = {}, dialog = {}, message = {}) {
    return this.#check("tool", ["ToolCheck", "ToolCheckV2"], config, dialog, message);
  }

  rollAbilityCheck(config = {}, dialog = {}, message = {}) {
    return this.#check("ability", ["AbilityCheck"], config, dialog, message);
  }

  /** `config.advantage` overwrites the sheet's; `config.rolls[0].options.advantage` combines with it. */
  async #check(type, hooks, config, dialog, message) {
    const { system } = this;
    const id = config[type];
    const entry = system[`${type}s`]?.[id];
    const ability = config.ability ?? entry?.ability ?? "int";
    const { advantage, disadvantage } = AdvantageModeField.combineFields(system, modePaths(ability, type, id));
    const reliableTalent = entry?.value >= 1 && this.getFlag("dnd5e", "reliableTalent");
    const first = config.rolls?.shift() ?? {};
    const options = { ...first.options, minimum: Math.max(first.options?.minimum ?? 1, entry?.roll?.min ?? 1) };
    const process = {
      advantage, disadvantage, ability, reliableTalent, ...config, subject: this,
      hookNames: [...config.hookNames ?? [], ...(type === "ability" ? [] : [type]), "abilityCheck", "d20Test"],
      rolls: [{ ...first, options }, ...config.rolls ?? []],
    };
    const buildConfig = ({ ability: chosen, bonus }, roll) => {
      const { mod, bonuses } = system.abilities[chosen];
      const parts = [mod, Math.floor((entry?.value ?? 0) * system.attributes.prof), entry?.bonuses?.check,
        bonuses.check, system.bonuses.abilities.check, type === "skill" && system.bonuses.abilities.skill, bonus];
      roll.parts = [...roll.parts ?? [], ...parts.filter(Boolean)];
    };
    const roll = type === "ability" ? { type, ability } : { type, [`${type}Id`]: id };
    const data = {
      ...isSix()
        ? { type: "check", system: { ability, [type]: id ?? ability } }
        : { flags: { dnd5e: { messageType: "roll", roll } } },
      flavor: `${SKILLS[id]?.label ?? id} Check`, speaker: ChatMessage.getSpeaker({ actor: this }),
    };
    const rolls = await D20Roll.build(process, mergeObject({ options: { buildConfig } }, dialog),
      mergeObject({ create: true, data }, message));
    if (!rolls.length) return null;
    for (const hook of hooks) Hooks.callAll(`dnd5e.roll${hook}`, rolls, { ability, [type]: id, subject: this });
    return rolls;
  }

  async applyDamage(amount) {
    const { value, max } = this.system.attributes.hp;
    await this.update({ "system.attributes.hp.value": Math.clamp(value - amount, 0, max) });
    Hooks.callAll("dnd5e.applyDamage", this, amount, {});
    return this;
  }

  async _preUpdate(_changes, options) {
    options.dnd5e = { ...options.dnd5e, hp: { ...this.system.attributes.hp } };
  }

  _onUpdate(changed, options, userId) {
    super._onUpdate();
    if (changed?.system?.attributes?.hp?.value === undefined) return;
    const total = this.system.attributes.hp.value - options.dnd5e.hp.value;
    for (const token of this.getActiveTokens(!this.isToken)) {
      if (token.visible && !token.document.isSecret) canvas.interface.createScrollingText(token.center, String(total));
    }
    Hooks.callAll(`dnd5e.${total > 0 ? "heal" : "damage"}Actor`, this, { hp: total, temp: 0, total }, changed, userId);
  }
}

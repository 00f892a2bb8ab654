// Items and their activities: using one, attacking, and rolling damage.
import { escapeHTML, mergeObject } from "../../../common/utils.mjs";
import { Collection } from "../../collection.mjs";
import { Item } from "../../documents/actors.mjs";
import { isSix } from "./prepare.mjs";
import { D20Roll } from "./rolls.mjs";

/** Before 6.0 targets are named by their actor, so the linked tokens of one actor are one target. */
function targetDescriptors() {
  if (isSix()) {
    return [...game.user.targets].filter(({ actor }) => actor).map(({ actor, document: { name, texture, uuid } }) =>
      ({ name, img: texture.src, token: uuid, actor: actor.uuid, ac: actor.system.attributes.ac?.value ?? null }));
  }
  const described = [...game.user.targets].filter(({ actor }) => actor).map(({ name, actor: { img, uuid, system } }) =>
    [uuid, { name, img, uuid, ac: system.attributes.ac?.value ?? null }]);
  return [...new Map(described).values()];
}

class Activity {
  constructor(data, item) {
    // A casting and its follow-ups differ by `spellSlot` (foundryvtt/dnd5e 5.3.3, `packs/_source/spells24`).
    Object.assign(this, { consumption: { spellSlot: true }, activation: { type: "action" } }, data);
    Object.assign(this, { id: data._id, item, actor: item.actor, uuid: `${item.uuid}.Activity.${data._id}` });
  }

  /** foundryvtt/dnd5e 5.3.3, `data/activity/{attack-data,base-activity}.mjs`. */
  getActionType(attackMode = "") {
    const { value, classification } = this.attack?.type ?? {};
    const isSpell = (classification ?? this.item.type) === "spell";
    const isRanged = value === "ranged" || (!isSpell && /^thrown|^ranged$/.test(attackMode));
    return `${isRanged ? "r" : "m"}${isSpell ? "s" : "w"}ak`;
  }

  #message(flags, data, given) {
    const named = ({ type, id, uuid }) => ({ type, id, uuid });
    const about = { activity: named(this), item: named(this.item), targets: targetDescriptors() };
    const kept = isSix()
      ? { type: flags.roll?.type ?? data.type, system: about }
      : { flags: { dnd5e: { ...about, ...flags } } };
    const speaker = ChatMessage.getSpeaker({ actor: this.actor });
    return mergeObject({ create: true, data: { ...data, speaker, ...kept } }, given);
  }

  async use(usage = {}, dialog = {}, given = {}) {
    const content = `<div class="chat-card activation-card">${escapeHTML(this.item.name)}</div>`;
    const message = this.#message({}, { type: "usage", content }, given);
    if (!Hooks.call("dnd5e.preUseActivity", this, usage, dialog, message)) return undefined;
    const results = { message: message.create ? await ChatMessage.create(message.data) : message.data, templates: [] };
    Hooks.call("dnd5e.postUseActivity", this, usage, results);
    return results;
  }

  #rollMessage(type, given) {
    const flavor = `${escapeHTML(this.item.name)} - ${type.capitalize()} Roll`;
    return this.#message({ messageType: "roll", roll: { type } }, { flavor }, given);
  }

  async rollAttack(config = {}, dialog = {}, message = {}) {
    const { abilities, attributes } = this.actor.system;
    const first = config.rolls?.shift() ?? {};
    const parts = [abilities[this.attack?.ability || "str"].mod, attributes.prof, ...first.parts ?? []];
    const roll = { ...first, options: { attackMode: config.attackMode, ...first.options }, parts };
    const process = { ...config, subject: this, hookNames: ["attack", "d20Test"], rolls: [roll] };
    const rolls = await D20Roll.build(process, dialog, this.#rollMessage("attack", message));
    if (!rolls.length) return null;
    for (const hook of ["rollAttack", "rollAttackV2"]) {
      Hooks.callAll(`dnd5e.${hook}`, rolls, { subject: this, ammoUpdate: null });
    }
    Hooks.callAll("dnd5e.postRollAttack", rolls, { subject: this });
    return rolls;
  }

  async rollDamage(_config, _dialog, message = {}) {
    const roll = new Roll("1d6");
    await roll.toMessage(this.#rollMessage("damage", message).data);
    for (const hook of ["rollDamage", "rollDamageV2"]) Hooks.callAll(`dnd5e.${hook}`, [roll], { subject: this });
    return [roll];
  }
}

export class Item5e extends Item {
  /** `system.identifier` may be blank; this falls back on the name. */
  get identifier() {
    return this.system.identifier || this.name.toLowerCase().replace(/['’]/g, "").replace(/\s+/g, "-");
  }

  /** foundryvtt/dnd5e 5.3.3, `documents/item.mjs`. */
  get areEffectsSuppressed() {
    const { equipped, attuned, attunement } = this.system;
    return (equipped === false && this.type !== "consumable") || (attunement === "required" && !attuned);
  }

  prepareData() {
    const { system } = this;
    system.identifier ??= "";
    system.description ??= { value: "" };
    system.properties = new Set(system.properties);
    const usual = { weapon: "attack", spell: "utility" }[this.type];
    const stored = system.activities ?? (usual ? { dnd5eactivity000: { type: usual } } : {});
    system.activities = new Collection(Object.entries(stored)
      .map(([_id, data]) => [_id, new Activity({ ...data, _id }, this)]));
  }

  use(...args) {
    return this.system.activities.contents[0]?.use(...args);
  }
}

/** An `[[/attack +5]]` link in a text has no activity (foundryvtt/dnd5e 5.3.3, `enrichers.mjs`). */
export async function rollAttackLink(formula) {
  const data = { flags: { dnd5e: { roll: { type: "attack" } } }, speaker: ChatMessage.getSpeaker() };
  const config = { hookNames: ["attack", "d20Test"], rolls: [{ parts: [formula], options: {} }] };
  const rolls = await D20Roll.build(config, { configure: false }, { data });
  Hooks.callAll("dnd5e.rollAttack", rolls, { subject: null, ammoUpdate: null });
  return rolls;
}

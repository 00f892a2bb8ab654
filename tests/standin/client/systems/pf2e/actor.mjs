// Creatures and hazards. Each creature stores its numbers as an NPC does. Paths are in foundryvtt/pf2e, `src/module/`.
import { Collection } from "../../collection.mjs";
import { Actor } from "../../documents/actors.mjs";
import { heading } from "./actions.mjs";
import { Check, modeOption } from "./check.mjs";

const SIGHTS = ["darkvision", "greater-darkvision", "low-light-vision", "see-invisibility"];

/** A modifier with no slug takes one from its item's name (`rules/rule-element/flat-modifier.ts`). */
function modifiersOn(actor, domains) {
  return actor.items.contents.flatMap(({ name, uuid, system: { rules = [] } }) => rules
    .filter(({ key, selector }) => key === "FlatModifier" && domains.includes(selector))
    .map((rule) => ({
      slug: rule.slug ?? name.replace(/^[^:]+:\s*/, "").toLowerCase().replaceAll(" ", "-"),
      type: rule.type, modifier: rule.value, source: uuid,
      predicate: rule.predicate?.flatMap((term) => term.or ?? term),
    })));
}

class Statistic {
  constructor(actor, { slug, mod, type, base = null }) {
    Object.assign(this, { actor, slug, mod, type, base, dc: { value: 10 + mod } });
  }

  roll({ token = this.actor.getActiveTokens(false, true)[0], extraRollOptions = [], callback, ...args } = {}) {
    const { actor, slug, type, base } = this;
    const own = { slug: "base", type: "untyped", modifier: this.mod };
    const modifiers = [own, ...modifiersOn(actor, [slug, base?.slug])];
    const options = [...extraRollOptions, `check:statistic:${slug}`];
    if (base) options.push(`check:statistic:base:${base.slug}`);
    const context = { ...args, actor, token, origin: { actor, token }, type, options: new Set(options) };
    return Check.roll({ slug, modifiers }, context, null, callback);
  }
}

class ActorInitiative {
  constructor(actor, { statistic, tiebreakPriority }) {
    const base = actor.getStatistic(statistic);
    Object.assign(this, { actor, tiebreakPriority });
    this.statistic = new Statistic(actor, { slug: "initiative", mod: base.mod, type: "initiative", base });
  }

  async roll({ combatant = this.actor.getActiveTokens(false, true)[0].combatant, updateTracker = true, ...args } = {}) {
    const roll = await this.statistic.roll({ ...args, ...(combatant.hidden && modeOption("gmroll")) });
    if (!roll) return null;
    if (updateTracker) await combatant.parent.setInitiative(combatant.id, roll.total);
    return { combatant, roll };
  }
}

/** The target as one roll sees it (`actor/roll-context/base.ts`, and `rules/helpers.ts`). */
async function targetFor(actor, selector) {
  const [token] = game.user.targets;
  if (!token) return undefined;
  const test = token.actor.getSelfRollOptions("target");
  const deferred = actor.synthetics.ephemeralEffects[selector]?.target ?? [];
  const effects = (await Promise.all(deferred.map((make) => make({ test })))).filter(Boolean);
  return { actor: token.actor.getContextualClone([], effects), token: token.document };
}

function prepareSense({ type, acuity, range }) {
  return [type, { type, acuity: SIGHTS.includes(type) ? "precise" : acuity, range: range ?? Infinity }];
}

export class ActorPF2e extends Actor {
  get isDead() {
    return this.system.attributes.hp?.value === 0;
  }

  isOfType(...types) {
    const isCreature = ["character", "npc", "familiar"].includes(this.type);
    return types.includes(this.type) || (isCreature && types.includes("creature"));
  }

  hasCondition(slug) {
    return this.itemTypes.condition.some((condition) => condition.system.slug === slug);
  }

  get level() {
    return this.system.details?.level?.value ?? 0;
  }

  get armorClass() {
    return { value: (this.system.attributes.ac?.value ?? 15) - (this.hasCondition("off-guard") ? 2 : 0) };
  }

  /** A choice set with a `rollOption` adds its selection to the actor's (`rules/rule-element/choice-set/`). */
  getRollOptions() {
    return this.items.contents.flatMap(({ system }) => system.rules ?? [])
      .filter(({ key, rollOption }) => key === "ChoiceSet" && rollOption)
      .map(({ rollOption, selection }) => `${rollOption}:${selection}`);
  }

  getSelfRollOptions(prefix) {
    const conditions = this.itemTypes.condition.map(({ system }) => `condition:${system.slug}`);
    return [`signature:${this.uuid}`, ...conditions].map((option) => `${prefix}:${option}`);
  }

  /** `actor/base.ts`: a copy with further effects, which is never stored. */
  getContextualClone(_rollOptions, effects = []) {
    const items = [...this.items.contents, ...effects];
    const itemTypes = { condition: items.filter(({ type }) => type === "condition") };
    return Object.create(this, { itemTypes: { value: itemTypes } });
  }

  prepareBaseData() {
    this.synthetics = { ephemeralEffects: {} };
  }

  getStatistic(slug) {
    if (slug === "perception") return this.perception;
    // `actor/hazard/document.ts`.
    const hazard = this.type === "hazard" && slug === "stealth" && { base: this.system.attributes.stealth?.value ?? 0 };
    const skill = hazard || this.system.skills?.[slug];
    return skill ? new Statistic(this, { slug, mod: skill.base, type: "skill-check" }) : null;
  }

  prepareDerivedData() {
    const { system } = this;
    const { mod = 0, senses = [], vision = true } = system.perception ?? {};
    system.attributes ??= {};
    system.traits ??= { size: { value: "med" } };
    if (this.type === "character") system.exploration ??= [];
    system.initiative ??= { statistic: "perception" };
    const { value: land = 25, otherSpeeds = [] } = system.attributes.speed ?? {};
    system.movement = { speeds: Object.fromEntries([{ type: "land", value: land }, ...otherSpeeds]
      .map(({ type, value }) => [type, { value }])) };
    this.perception = Object.assign(new Statistic(this, { slug: "perception", mod, type: "perception-check" }), {
      senses: new Collection(senses.map(prepareSense)), hasVision: vision, rank: system.perception?.rank ?? null,
    });
    this.initiative = new ActorInitiative(this, { ...system.initiative, tiebreakPriority: 1 });
    const strike = new Statistic(this, { slug: "strike", mod: 7, type: "attack-roll" });
    system.actions = [{
      roll: async (args) => {
        const target = await targetFor(this, "strike-attack-roll");
        const dc = target && { slug: "ac", value: target.actor.armorClass.value };
        return strike.roll({ ...args, target, dc, extraRollOptions: target?.actor.getSelfRollOptions("target") });
      },
      // Sneak Attack's dice hang on `target:condition:off-guard` (`packs/classfeatures/sneak-attack.json`).
      damage: async () => {
        const options = (await targetFor(this, "strike-damage"))?.actor.getSelfRollOptions("target") ?? [];
        const hasFeat = this.itemTypes.feat.some((feat) => feat.system.slug === "sneak-attack");
        return new Roll(hasFeat && options.includes("target:condition:off-guard") ? "1d8 + 1d6" : "1d8").evaluate();
      },
      // Drawing the weapon.
      auxiliaryActions: [{
        execute: () => ChatMessage.create({
          speaker: ChatMessage.getSpeaker({ actor: this }), flavor: heading("PF2E.Actions.Interact.Title"),
          content: `${this.name} draws a weapon.`, style: CONST.CHAT_MESSAGE_STYLES.EMOTE,
        }),
      }],
    }];
  }
}

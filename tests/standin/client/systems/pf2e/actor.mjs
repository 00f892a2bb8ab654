// Creatures. Every type stores its numbers as an NPC does, and `FlatModifier` is the only rule element.
import { Collection } from "../../collection.mjs";
import { Actor } from "../../documents/actors.mjs";
import { heading } from "./actions.mjs";
import { Check, modeOption } from "./check.mjs";

const SIGHTS = ["darkvision", "greater-darkvision", "low-light-vision", "see-invisibility"];

function modifiersOn(actor, domains) {
  return actor.items.contents.flatMap(({ system: { slug, rules = [] } }) => rules
    .filter(({ key, selector }) => key === "FlatModifier" && domains.includes(selector))
    .map((rule) => ({
      slug: rule.slug ?? slug.replace(/^effect-/, ""), type: rule.type, modifier: rule.value,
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

  getStatistic(slug) {
    if (slug === "perception") return this.perception;
    const skill = this.system.skills?.[slug];
    return skill ? new Statistic(this, { slug, mod: skill.base, type: "skill-check" }) : null;
  }

  prepareDerivedData() {
    const { system } = this;
    const { mod = 0, senses = [], vision = true } = system.perception ?? {};
    system.attributes ??= {};
    system.traits ??= { size: { value: "med" } };
    if (this.type === "character") system.exploration ??= [];
    system.initiative ??= { statistic: "perception" };
    system.movement = { speeds: { land: { value: system.attributes.speed?.value ?? 25 } } };
    this.perception = Object.assign(new Statistic(this, { slug: "perception", mod, type: "perception-check" }), {
      senses: new Collection(senses.map(prepareSense)), hasVision: vision,
    });
    this.initiative = new ActorInitiative(this, { ...system.initiative, tiebreakPriority: 1 });
    const strike = new Statistic(this, { slug: "strike", mod: 7, type: "attack-roll" });
    system.actions = [{
      roll(args) {
        const [target] = game.user.targets;
        return strike.roll({ ...args, target: target && { actor: target.actor, token: target.document } });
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

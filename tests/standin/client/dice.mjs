// Sums of dice and numbers, such as "2d20kh + 1d4 - @mod".
import { getProperty } from "../common/utils.mjs";

/** Faces that the next dice on this page will show. */
export const queuedDice = [];

function rollDie(number, faces, modifiers) {
  const least = Number(/min(\d+)/.exec(modifiers)?.[1] ?? 1);
  const results = Array.from({ length: number }, () => {
    const result = queuedDice.shift() ?? 1 + Math.floor(Math.random() * faces);
    return { result, active: true, ...(result < least ? { count: least, rerolled: true } : {}) };
  });
  const value = (each) => each.count ?? each.result;
  const keep = /kh|adv/.test(modifiers) ? Math.max : /kl|dis/.test(modifiers) ? Math.min : null;
  const kept = keep && results.find((each) => value(each) === keep(...results.map(value)));
  for (const each of results) each.active = !kept || each === kept;
  const total = results.filter((each) => each.active).reduce((sum, each) => sum + value(each), 0);
  return { number, faces, results, total };
}

export class Roll {
  dice = [];
  _evaluated = false;

  constructor(formula, data = {}, options = {}) {
    this.formula = formula.replace(/@([\w.]+)/g, (_match, path) => getProperty(data, path) ?? 0);
    Object.assign(this, { data, options });
  }

  static create(...args) {
    return new this(...args);
  }

  static fromData({ class: name, formula, options, dice, total }) {
    const Class = CONFIG.Dice.rolls.find((each) => each.name === name) ?? Roll;
    return Object.assign(new Class(formula, {}, options), { formula, dice, _total: total, _evaluated: true });
  }

  get total() {
    return this._total;
  }

  async evaluate() {
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable");
    this._evaluated = true;
    await Promise.resolve();
    this._total = 0;
    for (const [, signs, term] of this.formula.replace(/\s/g, "").matchAll(/([+-]*)([^+-]+)/g)) {
      const die = /^(\d*)d(\d+)(\w*)$/.exec(term);
      if (die) this.dice.push(rollDie(Number(die[1] || 1), Number(die[2]), die[3]));
      else if (!Number.isNumeric(term)) throw new Error(`Unresolved StringTerm ${term} requested for evaluation`);
      this._total += (signs.split("-").length % 2 ? 1 : -1) * (die ? this.dice.at(-1).total : Number(term));
    }
    return this;
  }

  roll() {
    return this.evaluate();
  }

  async toMessage(data = {}, { create = true, ...modes } = {}) {
    if (!this._evaluated) await this.evaluate();
    const message = { content: String(this.total), ...data, rolls: [this] };
    if (!create) return message;
    if (game.release.generation < 14) modes.rollMode ??= "roll";
    else if (!modes.rollMode) modes.messageMode ??= game.settings.get("core", "messageMode");
    return ChatMessage.create(message, modes);
  }

  toJSON() {
    const { formula, options, dice, total } = this;
    return { class: this.constructor.name, formula, options, dice, total, evaluated: this._evaluated };
  }
}

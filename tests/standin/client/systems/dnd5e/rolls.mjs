// How dnd5e builds a d20 roll: hooks, the dialog, advantage, and the message.
import { Roll } from "../../dice.mjs";
import { MESSAGE_MODES } from "../../documents/messages.mjs";

export class D20Roll extends Roll {
  static ADV_MODE = { NORMAL: 0, ADVANTAGE: 1, DISADVANTAGE: -1 };

  get d20() {
    return this.dice[0];
  }

  get hasAdvantage() {
    return this.options.advantageMode === 1;
  }

  get hasDisadvantage() {
    return this.options.advantageMode === -1;
  }

  get isCritical() {
    return this.d20.total === 20;
  }

  get isFumble() {
    return this.d20.total === 1;
  }

  get isSuccess() {
    return Number.isNumeric(this.options.target) && this.total >= this.options.target;
  }

  get isFailure() {
    return Number.isNumeric(this.options.target) && this.total < this.options.target;
  }

  static fromConfig({ parts = [], data, options }, process) {
    const minimum = Math.max(options.minimum ?? 1, process.reliableTalent ? 10 : 1);
    const dice = { 1: "2d20adv", "-1": "2d20dis" }[options.advantageMode] ?? "1d20";
    const die = `${dice}${minimum > 1 ? `min${minimum}` : ""}`;
    return new this([die, ...parts].join(" + "), data, { target: process.target, ...options });
  }

  static async build(config, dialog, message) {
    const names = [...config.hookNames, ""].map((name) => name.capitalize());
    const allowed = (hook, ...args) => Hooks.call(`dnd5e.${hook}`, ...args, config, dialog, message);
    if (!names.every((name) => allowed(`preRoll${name}`) && allowed(`preRoll${name}V2`))) return [];
    for (const { options } of config.rolls) {
      options.advantageMode = Boolean(options.advantage || config.advantage)
        - Boolean(options.disadvantage || config.disadvantage);
    }
    if (dialog.configure !== false && !await this.#configure(config)) return [];
    const rolls = config.rolls.map((roll, index) => {
      dialog.options?.buildConfig?.(config, roll, null, index);
      return this.fromConfig(roll, config);
    });
    if (!names.every((name) => allowed(`post${name}RollConfiguration`, rolls))) return [];
    for (const roll of rolls) await roll.evaluate();
    if (message.create === false) return rolls;
    const mode = message.rollMode;
    const modes = game.release.generation >= 14 ? { messageMode: MESSAGE_MODES[mode] ?? mode } : { rollMode: mode };
    message.document = await rolls[0].toMessage(foundry.utils.expandObject(message.data), modes);
    return rolls;
  }

  /** The dialog only proposes a mode: the button that is pressed decides. */
  static async #configure(config) {
    const modes = { advantage: 1, normal: 0, disadvantage: -1 };
    const buttons = Object.keys(modes).map((action) => ({ action, label: action.capitalize() }));
    const proposed = Object.keys(modes).find((action) => modes[action] === config.rolls[0].options.advantageMode);
    const pressed = await foundry.applications.api.DialogV2.wait({
      classes: ["roll-configuration"], buttons,
      render: (_event, { element }) => element.querySelector(`[data-action=${proposed}]`).toggleAttribute("autofocus"),
    });
    for (const { options } of config.rolls) options.advantageMode = modes[pressed];
    return pressed !== null;
  }
}

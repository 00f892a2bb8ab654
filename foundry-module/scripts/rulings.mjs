// The options on which tables differ, and the window that sets them. The service gives them their meaning.

import { MODULE_ID } from "./flags.mjs";
import { element } from "./html.mjs";
import { text } from "./wording.mjs";

/** @typedef {{initial: string | number | boolean, choices?: string[], max?: number}} Ruling */

/** @type {Record<string, Ruling>} */
const RULINGS = {
  hearingRange: { initial: 30, max: 1000 },
  light: { initial: "actual", choices: ["actual", "perceived"] },
  ties: { initial: "hider", choices: ["hider", "observer"] },
  flankRange: { initial: 60, max: 1000 },
  flankAngle: { initial: 120, max: 180 },
  vigilanceFloor: { initial: "die", choices: ["die", "total"] },
  reroll: { initial: "ask", choices: ["ask", "auto", "never"] },
  dash: { initial: "exempt", choices: ["exempt", "doubles"] },
  coverAtInitiative: { initial: false },
};

/**
 * Every ruling, with the default in place of a value that is missing or makes no sense.
 * @param {Record<string, any>} [values]
 * @returns {Record<string, string | number | boolean>}
 */
export function rulings(values = game.settings.get(MODULE_ID, "rulings")) {
  return Object.fromEntries(Object.entries(RULINGS).map(([key, { initial, choices, max }]) => {
    const value = values?.[key];
    const fits = typeof value === typeof initial && (choices?.includes(value) ?? true)
      && (max === undefined || (value >= 0 && value <= max));
    return [key, fits ? value : initial];
  }));
}

/**
 * @param {string} name
 * @param {string | number | boolean} value
 */
function field(name, value) {
  const { choices, max } = RULINGS[name];
  const id = `${MODULE_ID}-${name}`;
  const options = choices?.map((choice) =>
    element("option", { value: choice, selected: choice === value }, [text(`module.ruling.${name}.${choice}`)]));
  const kind = typeof value === "boolean"
    ? { type: "checkbox", checked: value }
    : { type: "number", value, min: 0, max, step: "any", required: true };
  return element("div", { class: "form-group" }, [
    element("label", { for: id }, [text(`module.ruling.${name}.name`)]),
    element("div", { class: "form-fields" }, [
      options ? element("select", { id, name }, options) : element("input", { id, name, ...kind }),
    ]),
    element("p", { class: "hint" }, [text(`module.ruling.${name}.hint`)]),
  ]);
}

/** @returns {any}  The window's class, for `registerMenu`. */
export function rulingsMenu() {
  return class RulingsMenu extends foundry.applications.api.ApplicationV2 {
    /** @override */
    static DEFAULT_OPTIONS = {
      id: `${MODULE_ID}-rulings`,
      tag: "form",
      window: { title: "STEALTH.module.setting.rulings.name", contentClasses: ["standard-form"] },
      position: { width: 560 },
      form: {
        closeOnSubmit: true,
        /** @type {(event: Event, form: HTMLFormElement, data: {object: object}) => Promise<void>} */
        handler: async (_event, _form, data) => {
          await game.settings.set(MODULE_ID, "rulings", rulings(data.object));
        },
      },
    };

    /** @override */
    async _renderHTML() {
      const save = element("button", { type: "submit" }, [text("module.save")]);
      const fields = Object.entries(rulings()).map(([name, value]) => field(name, value));
      return [...fields, element("footer", { class: "form-footer" }, [save])];
    }

    /**
     * @override
     * @param {any} result
     * @param {HTMLElement} content
     */
    _replaceHTML(result, content) {
      content.replaceChildren(...result);
    }
  };
}

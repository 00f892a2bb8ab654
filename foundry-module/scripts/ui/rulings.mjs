// The window that sets the rulings.

import { MODULE_ID } from "../core/flags.mjs";
import { element } from "../core/html.mjs";
import { rulings, RULINGS } from "../core/rulings.mjs";
import { text } from "../core/wording.mjs";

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
        /** @type {(event: Event, form: HTMLFormElement, data: {object: Record<string, unknown>}) => Promise<void>} */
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
     * @param {HTMLElement[]} result
     * @param {HTMLElement} content
     */
    _replaceHTML(result, content) {
      content.replaceChildren(...result);
    }
  };
}

// Where our fields and buttons land in Foundry's windows, and how its forms and dialogs answer.

import { isSame, MODULE_ID } from "../../core/flags.mjs";
import { element } from "../../core/html.mjs";
import { SHEETS } from "../controls/sheets.mjs";
import { comesTrue } from "./checks.mjs";
import { SCRATCH_NAME } from "./scratch.mjs";

/** @import { Layout } from "../controls/sheets.mjs" */

/**
 * @param {{sheet: unknown} | undefined} document
 * @param {Layout} layout
 */
async function hasOurFields(document, { tabs }) {
  const sheet = /** @type {foundry.applications.api.ApplicationV2} */ (document?.sheet);
  try {
    await sheet.render({ force: true });
    const home = tabs.length ? tabs.map((tab) => `.tab[data-tab="${tab}"]`).join() : "form";
    const fields = sheet.element.querySelector(`.${MODULE_ID}-fields`);
    const footer = sheet.element.querySelector(".form-footer");
    const isBeforeFooter = footer && fields?.compareDocumentPosition(footer) === Node.DOCUMENT_POSITION_FOLLOWING;
    return fields?.closest(home) && isBeforeFooter;
  } finally {
    await sheet.close();
  }
}

/** @param {TokenObject} token */
async function hasOurButtons(token) {
  const hud = canvas.tokens?.hud;
  try {
    await /** @type {Stealth.Hud | undefined} */ (/** @type {unknown} */ (hud))?.bind(token);
    return await comesTrue(() => hud?.element?.querySelector(`.col.left .${MODULE_ID}-hud`), 500);
  } finally {
    await hud?.close();
  }
}

/**
 * @param {"confirm" | "prompt"} kind
 * @param {string} action  Of the button to press.
 * @param {object} options
 * @returns {Promise<unknown>}
 */
function answerOf(kind, action, options) {
  /** @type {(event: Event, dialog: foundry.applications.api.DialogV2) => void} */
  const render = (_event, dialog) => void setTimeout(() => {
    const button = dialog.element.querySelector(`button[data-action="${action}"]`);
    if (button instanceof HTMLElement) button.click();
    else dialog.close();
  });
  const config = { window: { title: SCRATCH_NAME }, rejectClose: false, render, ...options };
  const { DialogV2 } = foundry.applications.api;
  return kind === "confirm" ? DialogV2.confirm(config) : DialogV2.prompt(config);
}

/** With the options of the rulings window. */
async function submitsTypedValues() {
  /** @type {unknown} */
  let submitted;
  const app = new class extends foundry.applications.api.ApplicationV2 {
    /** @override */
    static DEFAULT_OPTIONS = {
      tag: "form",
      window: { title: SCRATCH_NAME, contentClasses: ["standard-form"] },
      form: {
        closeOnSubmit: true,
        /** @type {(event: Event, form: HTMLFormElement, data: {object: unknown}) => Promise<void>} */
        handler: async (_event, _form, data) => void (submitted = data.object),
      },
    };

    /** @override */
    async _renderHTML() {
      return [
        element("input", { name: "feet", type: "number", value: 30 }),
        element("input", { name: "on", type: "checkbox", checked: true }),
      ];
    }

    /**
     * @override
     * @param {HTMLElement[]} result
     * @param {HTMLElement} content
     */
    _replaceHTML(result, content) {
      content.replaceChildren(...result);
    }
  }();
  try {
    await app.render({ force: true });
    // Were Foundry not to take the submission, the browser would leave the page.
    app.element.addEventListener("submit", (event) => event.preventDefault());
    /** @type {HTMLFormElement} */ (app.element).requestSubmit();
    return await comesTrue(() => !app.rendered) && isSame(submitted, { feet: 30, on: true });
  } finally {
    await app.close();
  }
}

/**
 * @param {SceneDoc} scene  The scratch scene, on screen.
 * @param {TokenObject} token
 * @returns {import("./checks.mjs").Checks}
 */
export function windowChecks(scene, token) {
  /** @type {Record<string, {sheet: unknown} | undefined>} */
  const documents = {
    TokenConfig: token.document, TileConfig: scene.tiles.contents[0], RegionConfig: scene.regions.contents[0],
    WallConfig: scene.walls.contents[0], SceneConfig: scene,
  };
  /** @type {(event: Event, button: HTMLButtonElement) => unknown} */
  const callback = (_event, button) => new FormData(button.form ?? undefined).get("word");
  return {
    ...Object.fromEntries(Object.entries(documents).map(([name, document]) => [
      `${name}: .tab[data-tab], .form-footer`, () => hasOurFields(document, SHEETS[name]),
    ])),
    "TokenHUD: .col.left": () => hasOurButtons(token),
    "ApplicationV2: form.handler, closeOnSubmit": submitsTypedValues,
    "DialogV2.confirm: yes, no, dismissed": async () => await answerOf("confirm", "yes", {}) === true
      && await answerOf("confirm", "no", {}) === false && !await answerOf("confirm", "none", {}),
    "DialogV2.prompt: ok.callback gets the form": async () => (
      await answerOf("prompt", "ok", { content: `<input name="word" value="kept">`, ok: { callback } }) === "kept"
    ),
  };
}

import { reportError } from "../../core/errors.mjs";
import { MODULE_ID } from "../../core/flags.mjs";
import { storedPairing } from "../../link/pairing.mjs";
import { Steps } from "./steps.mjs";

export class StealthSetup extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: `${MODULE_ID}-setup`,
    window: { title: "STEALTH.setup.title" },
    position: { width: 520, top: 60 },
  };

  /** @type {Steps | null} */
  #steps = null;

  refresh() {
    this.#steps?.refresh();
  }

  /** @override */
  async _renderHTML() {
    this.#steps ??= new Steps();
    return this.#steps.elements;
  }

  /**
   * @override
   * @param {HTMLElement[]} result
   * @param {HTMLElement} content
   */
  _replaceHTML(result, content) {
    content.replaceChildren(...result);
  }

  /**
   * @override
   * @param {foundry.applications.api.ApplicationV2.RenderOptions} options
   */
  _onClose(options) {
    super._onClose(options);
    this.#steps?.stop();
    this.#steps = null;
    if (!storedPairing()) game.settings.set(MODULE_ID, "setupDismissed", true).catch(reportError);
  }
}

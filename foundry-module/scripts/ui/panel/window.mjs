import { MODULE_ID } from "../../core/flags.mjs";
import { Panel } from "./panel.mjs";

export class StealthPanel extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: `${MODULE_ID}-panel`,
    window: { title: "STEALTH.panel.title", resizable: true },
    position: { width: 540, height: 640, top: 60, left: 120 },
  };

  #panel = new Panel(() => this.close());

  /** @override */
  async _renderHTML() {
    return this.#panel.element;
  }

  /**
   * @override
   * @param {HTMLElement} result
   * @param {HTMLElement} content
   */
  _replaceHTML(result, content) {
    if (result.parentElement !== content) content.replaceChildren(result);
  }

  /** @override */
  async _onRender() {
    this.#panel.open();
  }

  /**
   * @override
   * @param {foundry.applications.api.ApplicationV2.RenderOptions} options
   */
  _onClose(options) {
    super._onClose(options);
    this.#panel.close();
  }
}

// What the GM's panel holds, and what it remembers of the GM's clicks.

import { element } from "../../core/html.mjs";
import { isSneaking } from "../../core/states.mjs";
import { currentScene } from "../../core/tokens.mjs";
import { text } from "../../core/wording.mjs";
import { patch } from "../live/patch.mjs";
import { Watch } from "../live/watch.mjs";
import { awaitingSection } from "./awaiting.mjs";
import { npcSection } from "./npcs.mjs";
import { isOpen, sneakSection } from "./sneaks.mjs";
import { overviewFromFlags } from "./stored.mjs";
import { toolbar, troubleNotice } from "./toolbar.mjs";
import { Choices } from "./view.mjs";

/** @import { Reading } from "../live/watch.mjs" */

/**
 * Without `data-keyboard-focus`, Foundry would take Tab and the space bar for its own keys while it has the focus.
 * @param {string} name
 * @param {string} [role]
 */
function region(name, role) {
  return element("div", { class: `stealth-bridge-${name}`, role, tabindex: -1, "data-keyboard-focus": "true" });
}

export class Panel {
  #notice = region("notice", "status");
  #tools = region("tools");
  #lists = region("lists");
  #filter = element("input", {
    type: "search", autocomplete: "off", placeholder: text("panel.filter"), "aria-label": text("panel.filter"),
  });

  /** A form, since Foundry leaves the keys to a button only inside one. */
  element = element("form", { class: "stealth-bridge-live" }, [this.#notice, this.#tools, this.#filter, this.#lists]);

  #watch = new Watch("overview", {
    order: (scene) => ({ args: this.#wanted(scene) }),
    show: (reading) => {
      this.#reading = reading;
      this.#draw();
    },
  });

  #choices = new Choices(() => {
    this.#draw();
    this.#watch.askNow();
  });

  /** @type {Reading} */
  #reading = { scene: null };

  /** @param {() => unknown} close */
  constructor(close) {
    this.#filter.addEventListener("input", () => this.#draw());
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || (event.target === this.#filter && this.#filter.value)) return;
      event.stopPropagation();
      close();
    });
  }

  open() {
    this.#reading = { scene: currentScene() };
    this.#draw();
    this.#watch.start();
    this.#watch.askNow();
    this.#tools.focus();
  }

  close() {
    this.#watch.stop();
    this.#filter.value = "";
  }

  /** @param {SceneDoc} scene */
  #wanted(scene) {
    const sneaks = scene.tokens.filter((token) => isSneaking(token) && !token.hidden);
    const open = sneaks.map(({ id }) => id).filter((id) => isOpen(this.#choices, id, sneaks.length));
    const why = this.#choices.named("why").filter(([, sneak]) => open.includes(sneak));
    return { open, why };
  }

  #draw() {
    const { scene, data, trouble } = this.#reading;
    patch(this.#notice, trouble ? troubleNotice(trouble, scene) : []);
    const view = scene && {
      scene,
      overview: /** @type {Stealth.Overview | undefined} */ (data) ?? overviewFromFlags(scene),
      isLive: Boolean(data),
      choices: this.#choices,
      filter: this.#filter.value.trim().toLocaleLowerCase(),
    };
    patch(this.#tools, view ? [toolbar(view)] : []);
    patch(this.#lists, view ? [...awaitingSection(view), sneakSection(view), npcSection(view)] : []);
  }
}

/** A button that opens a small panel beside itself. Escape, or a click elsewhere, closes that. */

import { make } from "./dom.mjs";

const GAP = 4;

export class Menu {
  /**
   * @param {string} id Of its button.
   * @param {string} code Of its label.
   * @param {...HTMLElement} children
   */
  constructor(id, code, ...children) {
    this.panel = make("div.menu", { id: `${id}-menu`, popover: "" }, ...children);
    this.button = make("button.opens", { id, popovertarget: this.panel.id, "data-say": code });
    this.element = make("span", {}, this.button, this.panel);
    this.panel.addEventListener("beforetoggle", () => this.#place());
  }

  close() {
    this.panel.hidePopover();
  }

  /** Above the button or below it, wherever there is more room, and towards the middle of the window. */
  #place() {
    const { left, top, right, bottom } = this.button.getBoundingClientRect();
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    const [isBelow, isRight] = [height - bottom > top, width - left > right];
    const sides = [isBelow ? bottom + GAP : null, isRight ? null : width - right, isBelow ? null : height - top + GAP];
    this.panel.style.inset = [...sides, isRight ? left : null].map((side) => (side === null ? "auto" : `${side}px`))
      .join(" ");
    this.panel.style.maxHeight = `${(isBelow ? height - bottom : top) - 3 * GAP}px`;
    this.panel.style.maxWidth = `${(isRight ? width - left : right) - GAP}px`;
  }
}

/**
 * A button whose label follows the page's language.
 * @param {string} id
 * @param {string} code
 * @param {() => unknown} click
 */
export const button = (id, code, click) => make("button", { id, "data-say": code, click });

/** Labelled inputs. What is wrong with an entry is said beside it, and the entry stays to be mended. */

import { fill, make } from "./dom.mjs";
import { on } from "./state.mjs";
import { line, say, word } from "./words.mjs";

/** @typedef {{min: number, max: number, isFraction?: boolean, isOptional?: boolean}} Bounds */

let count = 0;

/** An input with its label and its message. Put `element` on the page. */
export class Field {
  /** @type {Word | null} */
  #problem = null;
  #message = make("small.problem", { id: `problem-${++count}`, role: "alert" });
  /** @type {string | undefined} */
  #shown;

  /**
   * @param {string} code Of the label.
   * @param {HTMLElement} input An input, a select or a button.
   */
  constructor(code, input) {
    this.input = /** @type {HTMLInputElement} */ (input);
    input.setAttribute("aria-describedby", this.#message.id);
    const label = make("label", {}, make("span", { "data-say": code }, say(code)), input);
    this.element = make("div.field", {}, label, this.#message);
    on("language", () => this.complain(this.#problem));
  }

  /** @param {Word | null} problem Null takes the message away. */
  complain(problem) {
    this.#problem = problem;
    this.input.ariaInvalid = problem === null ? null : "true";
    fill(this.#message, problem === null ? [] : [word(problem)]);
  }

  /**
   * Leaves what is being typed, unless the value or its owner has changed.
   * @param {string | number | null | undefined} value
   * @param {string | null} owner Such as the token's id.
   */
  show(value, owner = null) {
    if (this.#shown === (this.#shown = JSON.stringify([value ?? "", owner]))) return;
    this.input.value = String(value ?? "");
    this.complain(null);
  }
}

export class NumberField extends Field {
  /**
   * @param {string} code
   * @param {Bounds} bounds
   * @param {(value: number | null) => void} [apply] Hears of each entry that is right. Null is an empty field.
   */
  constructor(code, bounds, apply) {
    // An input of type "number" would swallow a slip such as "1O" without a word.
    super(code, make("input.number", { type: "text", autocomplete: "off" }));
    this.bounds = bounds;
    if (bounds.min >= 0) this.input.inputMode = "decimal"; // that keypad has no minus
    this.input.addEventListener("change", () => {
      const value = this.read();
      if (value !== undefined) apply?.(value);
    });
  }

  /** @returns {number | null | undefined} Null if it is empty and may be. Undefined, with a message, if it is wrong. */
  read() {
    const { min, max, isFraction, isOptional } = this.bounds;
    const typed = this.input.value.trim().replace(",", ".").replace(/^[−–]/, "-");
    const value = /^[+-]?\d*\.?\d+$/.test(typed) ? Number(typed) : NaN;
    const isRight = typed ? min <= value && value <= max && (isFraction || Number.isInteger(value)) : isOptional;
    this.complain(isRight ? null : line(isFraction ? "field.number" : "field.whole", { min, max }));
    if (isRight) return typed ? value : null;
    return undefined;
  }
}

/** A checkbox with its label. */
export class Switch {
  #input = /** @type {HTMLInputElement} */ (make("input", { type: "checkbox" }));

  /**
   * @param {string} code
   * @param {(isOn: boolean) => void} apply
   */
  constructor(code, apply) {
    this.element = make("label.switch", {}, this.#input, make("span", { "data-say": code }, say(code)));
    this.#input.addEventListener("change", () => apply(this.#input.checked));
  }

  /** @param {boolean} isOn */
  show(isOn) {
    this.#input.checked = isOn;
  }
}

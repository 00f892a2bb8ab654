// What the panel's sections are drawn from, and the parts that they share.

import { perform } from "../../actions/perform.mjs";
import { element } from "../../core/html.mjs";
import { text } from "../../core/wording.mjs";
import { button } from "../live/buttons.mjs";

/**
 * @import { Order } from "../../actions/order.mjs"
 * @import { Attributes } from "../live/buttons.mjs"
 *
 * @typedef {object} View
 * @property {SceneDoc} scene
 * @property {Stealth.Overview} overview
 * @property {boolean} isLive  False where the overview comes from the flags.
 * @property {Choices} choices
 * @property {string} filter  In lower case.
 */

/** What the GM has opened, closed or put aside. Each is named by a kind and some ids. */
export class Choices {
  /** @type {Map<string, boolean>} */
  #made = new Map();
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {string[]} name */
  get(name) {
    return this.#made.get(JSON.stringify(name));
  }

  /**
   * @param {string[]} name
   * @param {boolean} value
   */
  set(name, value) {
    this.#made.set(JSON.stringify(name), value);
    this.#changed();
  }

  /** @param {string[]} name */
  forget(name) {
    this.#made.delete(JSON.stringify(name));
  }

  /**
   * @param {string} kind
   * @returns {string[][]}  The ids of those that are on.
   */
  named(kind) {
    const on = [...this.#made].filter(([, value]) => value).map(([name]) => JSON.parse(name));
    return on.filter(([each]) => each === kind).map(([, ...ids]) => ids);
  }
}

const NAMES = new Intl.Collator(undefined, { numeric: true });

/** @type {(one: TokenDoc, other: TokenDoc) => number} */
export const byName = (one, other) => NAMES.compare(one.name, other.name) || NAMES.compare(one.id, other.id);

/**
 * Those of the service's entries whose token is still there.
 * @template {{id: string}} Entry
 * @param {View} view
 * @param {Entry[]} entries
 */
export function withTokens({ scene }, entries) {
  return entries.flatMap((entry) => {
    const token = scene.tokens.get(entry.id);
    return token ? [{ ...entry, token }] : [];
  });
}

/**
 * @param {View} view
 * @param {string[]} texts
 */
export function passesFilter({ filter }, texts) {
  return texts.some((each) => each.toLocaleLowerCase().includes(filter));
}

/**
 * @param {View} view
 * @param {string} label  `panel.button.<label>` words it.
 * @param {string} action
 * @param {Partial<Order>} order
 * @param {Attributes} [attributes]
 */
export function orderButton({ scene }, label, action, order, attributes) {
  return button(label, text(`panel.button.${label}`), () => perform(action, { scene, ...order }), attributes);
}

/**
 * For a button that needs the service. Without one it stays within reach, and a click says why it cannot work.
 * @param {View} view
 */
export function needsService({ isLive }) {
  return { "aria-disabled": !isLive && "true" };
}

/**
 * A button that opens and closes something.
 * @param {View} view
 * @param {string[]} name
 * @param {boolean} isOpen
 * @param {string} label
 * @param {Attributes} [attributes]
 */
export function opener({ choices }, name, isOpen, label, attributes) {
  return button(name[0], label, () => choices.set(name, !isOpen), { "aria-expanded": String(isOpen), ...attributes });
}

/**
 * Among forty goblins, this shows which one is meant.
 * @param {TokenDoc} token
 */
export function nameButton(token) {
  const show = () => {
    token.object?.control({ releaseOthers: true });
    return token.object && canvas.animatePan(token.object.center);
  };
  return button("name", token.name || "—", show, { class: "stealth-bridge-name", title: text("panel.hint.name") });
}

/**
 * The start of a long list, and a button for the rest.
 * @template T
 * @param {View} view
 * @param {string} id
 * @param {T[]} entries
 * @param {number} most
 * @returns {[T[], HTMLElement[]]}
 */
export function shortened(view, id, entries, most) {
  if (entries.length <= most) return [entries, []];
  const isWhole = view.choices.get(["whole", id]) ?? false;
  const label = isWhole ? text("panel.button.fewer") : text("panel.button.all", { count: entries.length });
  return [isWhole ? entries : entries.slice(0, most), [opener(view, ["whole", id], isWhole, label)]];
}

/**
 * @param {View} view
 * @param {string} name
 * @param {string} heading
 * @param {() => (Node | string)[]} content
 */
export function section(view, name, heading, content) {
  const isOpen = Boolean(view.filter) || (view.choices.get(["section", name]) ?? true);
  return element("section", { "data-key": name }, [
    element("h3", {}, [opener(view, ["section", name], isOpen, heading, { class: "stealth-bridge-fold" })]),
    ...(isOpen ? content() : []),
  ]);
}

/** @param {string} words */
export function aside(words) {
  return element("p", { class: "stealth-bridge-aside" }, [words]);
}

/** Builds the page's elements. Text only ever goes in as text. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id Of an input or a select. */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag With its classes, as in `span.badge`.
 * @param {Record<string, string | (() => void)>} attributes A function listens for the event of that name.
 * @param {...(Node | string | null | false)} children
 */
export function make(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else element.setAttribute(key, value);
  }
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * Replaces the children, and gives the focus back to the one with the same `data-key`.
 * @param {HTMLElement} parent
 * @param {(Node | string | null | false)[]} children
 */
export function fill(parent, children) {
  const fresh = make("div", {}, ...children);
  // A button that is replaced between press and release loses its click.
  if (fresh.innerHTML === parent.innerHTML) return;
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...fresh.childNodes);
  if (key) /** @type {HTMLElement | null} */ (parent.querySelector(`[data-key="${CSS.escape(key)}"]`))?.focus();
}

/**
 * @param {string} id Of a select.
 * @param {[value: string, label: string][]} options
 * @param {string | null} chosen
 */
export function offer(id, options, chosen) {
  fill(byId(id), options.map(([value, label]) => make("option", { value }, label)));
  field(id).value = chosen ?? "";
}

/**
 * @param {string} id Of an input or a select.
 * @param {(value: string) => void} listener
 */
export function onChoice(id, listener) {
  byId(id).addEventListener("change", () => listener(field(id).value));
}

/**
 * @param {string} id
 * @param {() => void} listener
 */
export function onClick(id, listener) {
  byId(id).addEventListener("click", listener);
}

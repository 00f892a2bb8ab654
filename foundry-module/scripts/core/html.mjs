/**
 * Builds an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} [attributes]  False and undefined are left out.
 * @param {(Node | string)[]} [children]
 */
export function element(tag, attributes = {}, children = []) {
  const built = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) built.setAttribute(name, value === true ? "" : String(value));
  }
  built.append(...children);
  return built;
}

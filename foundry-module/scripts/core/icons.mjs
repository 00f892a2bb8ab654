/** @param {string} name  A file of the module's `icons` folder, without its extension. */
export function iconUrl(name) {
  return new URL(`../../icons/${name}.svg`, import.meta.url).href;
}

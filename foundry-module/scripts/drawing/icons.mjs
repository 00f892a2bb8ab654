/** @param {string} name  A file of the module's `icons` folder, without its extension. */
export function iconUrl(name) {
  return new URL(`../../icons/${name}.svg`, import.meta.url).href;
}

/**
 * @param {string} name
 * @param {number} size  In canvas pixels.
 */
export function iconSprite(name, size) {
  const sprite = PIXI.Sprite.from(iconUrl(name));
  sprite.name = name;
  sprite.width = sprite.height = size;
  return sprite;
}

import { iconUrl } from "../core/icons.mjs";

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

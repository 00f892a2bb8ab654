// The map on the canvas.

import { MODULE_ID } from "../../core/flags.mjs";
import { lookOf, paintTile, SPACE } from "./tiles.mjs";

/** @import { HeatMap } from "./tiles.mjs" */

const BELOW_TOKENS = 50;

/** @type {PIXI.Container | undefined} */
let overlay;
/** @type {Map<string, PIXI.Texture>} */
const textures = new Map();

/** @param {HeatMap} map */
export function drawOverlay({ size, shape, spaces, route, result }) {
  removeOverlay();
  overlay = new PIXI.Container();
  Object.assign(overlay, { name: `${MODULE_ID}.map`, eventMode: "none", zIndex: BELOW_TOKENS });
  for (const [x, y, need] of spaces) {
    const look = lookOf(need, result), label = look === "met" || look === "unmet" ? String(need) : "";
    const name = `${look} ${label}`.trim(), key = `${name} ${shape}`;
    if (!textures.has(key)) textures.set(key, PIXI.Texture.from(paintTile(look, label, shape)));
    const tile = overlay.addChild(new PIXI.Sprite(textures.get(key)));
    tile.name = name;
    tile.anchor.set(0.5);
    tile.scale.set(size / SPACE);
    tile.position.set(x, y);
  }
  if (route) overlay.addChild(routeLine(route.points, size));
  canvas.interface?.addChild(overlay);
}

export function removeOverlay() {
  if (overlay && !overlay.destroyed) overlay.destroy({ children: true });
  overlay = undefined;
}

/**
 * @param {[number, number][]} points
 * @param {number} size
 */
function routeLine([start, ...rest], size) {
  const line = new PIXI.Graphics();
  line.name = "route";
  const [endX, endY] = rest.at(-1) ?? start;
  for (const [color, width] of [[0x000000, size / 7], [0xffffff, size / 14]]) {
    line.lineStyle(width, color).moveTo(...start);
    for (const point of rest) line.lineTo(...point);
    line.drawCircle(endX, endY, 0.4 * size);
  }
  return line;
}

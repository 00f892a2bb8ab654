// The map on the canvas.

import { MODULE_ID } from "../../core/flags.mjs";
import { lookOf, paintTile, SPACE } from "./tiles.mjs";

/** @import { HeatMap } from "./tiles.mjs" */

const BELOW_TOKENS = 50;

/** @type {PIXI.Container | undefined} */
let overlay;
/** @type {PIXI.Container | undefined} */
let picker;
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
 * Takes the next click on the canvas, which then neither selects nor deselects anything.
 * @param {(point: {x: number, y: number}) => void} onPick
 */
export function startPicking(onPick) {
  stopPicking();
  const catcher = picker = new PIXI.Container();
  Object.assign(catcher, { eventMode: "static", cursor: "crosshair", hitArea: canvas.dimensions?.rect });
  catcher.on("pointerdown", (event) => {
    if (event.button !== 0) return; // the right button pans
    event.stopPropagation();
    const { x, y } = event.getLocalPosition(catcher);
    stopPicking();
    onPick({ x, y });
  });
  canvas.controls?.addChild(catcher);
}

export function stopPicking() {
  if (picker && !picker.destroyed) picker.destroy();
  picker = undefined;
}

export function isPicking() {
  return picker !== undefined;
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

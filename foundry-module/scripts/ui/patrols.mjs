// Draws the patrols' routes on a GM's canvas. A selected guard's stands out, with the numbers that edit it.

import { flagOf, isRecord, MODULE_ID } from "../core/flags.mjs";
import { isEnabled } from "../core/settings.mjs";

const BELOW_TOKENS = 60;
const MOST_POINTS = 200;
const AMBER = 0xffb340;

/** @type {PIXI.Container | undefined} */
let overlay;
let drawn = "";

export function registerPatrols() {
  for (const hook of ["canvasReady", "controlToken", "createToken", "deleteToken", "stealth-bridge.switched"]) {
    Hooks.on(/** @type {any} */ (hook), () => queueMicrotask(draw));
  }
  Hooks.on("updateToken", (token) => {
    if (token.parent === canvas.scene && (overlay || flagOf(token, "patrol"))) queueMicrotask(draw);
  });
  Hooks.on("canvasTearDown", erase);
}

/**
 * @param {TokenDoc} token
 * @returns {{x: number, y: number}[]}  Centres. None for a flag that makes no sense, of which the service tells.
 */
function routeOf(token) {
  const points = flagOf(token, "patrol")?.points;
  const isSound = Array.isArray(points) && points.length <= MOST_POINTS
    && points.every((point) => isRecord(point) && Number.isFinite(point.x) && Number.isFinite(point.y));
  return isSound ? points.map(({ x, y }) => token.getCenterPoint({ x, y })) : [];
}

function draw() {
  if (!game.user.isGM || !canvas.ready) return;
  const routes = (isEnabled() ? canvas.tokens?.placeables ?? [] : [])
    .map(({ document, controlled }) => ({ points: routeOf(document), isSelected: controlled }))
    .filter(({ points }) => points.length > 1);
  if (JSON.stringify(routes) === drawn) return;
  erase();
  if (!routes.length) return;
  drawn = JSON.stringify(routes);
  overlay = new PIXI.Container();
  Object.assign(overlay, { name: `${MODULE_ID}.patrols`, eventMode: "none", zIndex: BELOW_TOKENS });
  const space = canvas.scene?.grid.size ?? 100;
  for (const { points, isSelected } of routes) {
    overlay.addChild(line(points, space)).alpha = isSelected ? 1 : 0.45;
    if (isSelected) overlay.addChild(...numbers(points, space));
  }
  canvas.interface?.addChild(overlay);
}

function erase() {
  if (overlay && !overlay.destroyed) overlay.destroy({ children: true });
  [overlay, drawn] = [undefined, ""];
}

/**
 * @param {{x: number, y: number}[]} points
 * @param {number} space
 */
function line([start, ...rest], space) {
  const graphics = new PIXI.Graphics();
  graphics.name = `${MODULE_ID}.patrol`;
  for (const [color, width] of [[0x000000, space / 10], [AMBER, space / 20]]) {
    graphics.lineStyle(width, color).moveTo(start.x, start.y);
    for (const { x, y } of rest) graphics.lineTo(x, y);
    for (const { x, y } of [start, ...rest]) graphics.drawCircle(x, y, space / 12);
  }
  return graphics;
}

/**
 * A place that is passed twice has one label, with both its numbers.
 * @param {{x: number, y: number}[]} points
 * @param {number} space
 */
function numbers(points, space) {
  return points.flatMap(({ x, y }, index) => {
    const here = points.flatMap((other, place) => (other.x === x && other.y === y ? place + 1 : []));
    if (here[0] !== index + 1) return [];
    const style = { fontSize: space * 0.3, fill: AMBER, stroke: 0x000000, strokeThickness: space / 20 };
    const label = new PIXI.Text(here.join(", "), style);
    label.name = `point ${label.text}`;
    label.anchor.set(0.5, 1);
    label.position.set(x, y - space / 2);
    return label;
  });
}

/** Draws where the selected token could hide, and the safest route. */

import { isBystander, state, wish } from "./state.mjs";
import { colour, paint, stroke, write } from "./theme.mjs";
import { line } from "./words.mjs";

/** @import { Camera } from "./camera.mjs" */

const READABLE = 17; // the smallest space on the canvas that a number fits in
const MARKABLE = 8; // below this, marks run together into stripes

/** The service's last answer, while it is about what we ask. */
const current = () => (wish.heat && state.heat?.token === wish.selected ? state.heat : null);

/** The route to the space that is wished for, once the service has found it. */
export const currentRoute = () => (String(current()?.to) === String(wish.to) && current()?.data?.route) || null;

/** What could spoil that route. */
export const routeRisks = () => (currentRoute() && current()?.lines) ?? [];

/**
 * @param {Need} need
 * @param {number | null} result The token's Stealth, if it has rolled.
 */
function kindOf(need, result) {
  if (!need) return need === null ? "found" : "free";
  return result === null ? "total" : need <= result ? "met" : "unmet";
}

/** @returns {{line: Line, need: Need}[]} Each kind of space that the map can have, with an example. */
export function heatKey() {
  const result = current()?.data?.result ?? null;
  const totals = result === null ? [12] : [result, Math.max(result, 0) + 1].filter((need) => need > 0);
  return [0, ...totals, null].map((need) => (
    { line: { code: `map.key.${kindOf(need, result)}`, args: { result: result ?? 0 } }, need }
  ));
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 */
export function drawHeat(pen, camera) {
  const data = current()?.data;
  if (!data) return;
  const { size } = data;
  const shown = data.spaces.filter(([x, y]) => camera.shows([x - size, y - size, x + size, y + size]));
  for (const [x, y, need] of shown) {
    drawSpace(pen, camera.toScreen(x, y), size * camera.scale, need, data.shape !== "square");
  }
}

/**
 * @param {Pen} pen
 * @param {Point} centre On the canvas.
 * @param {number} side
 * @param {Need} need
 */
export function drawSpace(pen, [x, y], side, need, isRound = false) {
  const kind = kindOf(need, current()?.data?.result ?? null);
  const half = side * 0.46;
  pen.fillStyle = colour(`heat-${kind}`);
  if (isRound) {
    pen.beginPath();
    pen.arc(x, y, half, 0, 2 * Math.PI);
    pen.fill();
  } else {
    pen.fillRect(x - half, y - half, 2 * half, 2 * half);
  }
  if (side < MARKABLE) return;
  if (need === null) {
    const arm = Math.max(side / 8, 1.5);
    pen.beginPath();
    cross(pen, [x, y], arm);
    stroke(pen, "observed", side < READABLE ? 1 : 1.5);
  } else if (need && side >= READABLE) {
    write(pen, String(need), [x, y + 1], { size: Math.round(Math.min(side / 3 + 2, 18)), rim: null });
  } else if (need) {
    pen.fillStyle = colour("text");
    pen.fillRect(x - side / 4, y - 1, side / 2, 2);
  }
  if (kind === "unmet") pen.fillRect(x - side / 4, y + side / 3.5, side / 2, Math.max(side / 22, 1));
}

/**
 * Adds an × to the pen's path.
 * @param {Pen} pen
 * @param {Point} centre
 * @param {number} arm
 */
export function cross(pen, [x, y], arm) {
  for (const side of [-arm, arm]) {
    pen.moveTo(x - arm, y - side);
    pen.lineTo(x + arm, y + side);
  }
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 */
export function drawRoute(pen, camera) {
  if (!wish.heat || !wish.to) return;
  const route = state.route ?? current()?.data?.route;
  pen.lineJoin = "round";
  pen.beginPath();
  for (const point of route?.points ?? []) pen.lineTo(...camera.toScreen(...point));
  stroke(pen, "panel", 7);
  stroke(pen, "accent", 4);
  pen.beginPath();
  pen.arc(...camera.toScreen(...(state.route ?? currentRoute())?.points.at(-1) ?? wish.to), 7, 0, 2 * Math.PI);
  paint(pen, "panel");
  stroke(pen, "accent", 4);
}

/**
 * The centre of the heat map's nearest space.
 * @param {Point} point
 * @returns {Point | null}
 */
export function spaceNear([x, y]) {
  let [nearest, least] = [/** @type {Point | null} */ (null), Infinity];
  for (const [spaceX, spaceY] of current()?.data?.spaces ?? []) {
    const distance = Math.hypot(spaceX - x, spaceY - y);
    if (distance < least) [nearest, least] = [[spaceX, spaceY], distance];
  }
  return nearest;
}

/** @returns {Line[]} */
export function heatLines() {
  const heat = current();
  if (!wish.heat) return [];
  if (!heat || String(heat.to) !== String(wish.to)) return [line("heat.working")];
  if (!heat.data) return heat.lines;
  const { partial, foundBy } = heat.data;
  const route = state.route ?? heat.data.route;
  const finders = foundBy.filter((id) => !isBystander(id));
  const names = [...new Set(finders.map((id) => state.tokens.get(id)?.name ?? id))];
  /** @type {Line[]} */
  const lines = names.length ? [{ code: "map.foundBy", args: { names } }] : [];
  if (partial) lines.push({ code: "map.partial", args: {} });
  if (!route) return [...lines, ...heat.to ? heat.lines : [line("heat.hint")]];
  lines.push(line(`heat.route-${kindOf(route.need, null)}`, { need: route.need ?? 0 }));
  if (route.doors.length) lines.push(line("heat.doors", { count: route.doors.length }));
  return lines;
}

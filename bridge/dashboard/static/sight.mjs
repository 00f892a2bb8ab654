/** Draws who sees whom: an arrow for each pair, or the nine sight lines of one. */

import { radiusOf, shownAs } from "./figures.mjs";
import { cross } from "./heat.mjs";
import { isBystander, state, wish } from "./state.mjs";
import { paint, stroke } from "./theme.mjs";

/** @import { Camera } from "./camera.mjs" */

/** @type {Record<string, number[]>} An observer that suspects nothing has no arrow. */
export const STATE_DASHES = { observed: [], hidden: [9, 5], undetected: [2, 5] };

/**
 * The arrows on the map, from the edge of one token to the edge of the other.
 * @param {Camera} camera
 */
export function* arrows(camera) {
  if (wish.viewAs || wish.heat) return;
  for (const [targetId, column] of Object.entries(state.verdicts?.cells ?? {})) {
    for (const [observerId, cell] of Object.entries(column)) {
      const [observer, target] = [state.tokens.get(observerId), state.tokens.get(targetId)];
      if (!observer || !target || cell.state === "unnoticed") continue;
      if (shownAs(observerId) !== "observed" || shownAs(targetId) !== "observed") continue;
      // A bystander's notice spoils nothing, so it gets no alarming arrow.
      if (isBystander(observerId)) continue;
      if (observer.side === "neutral" && !(target.sneak && cell.state === "observed")) continue;
      const [from, to] = [camera.toScreen(observer.x, observer.y), camera.toScreen(target.x, target.y)];
      const [start, end] = [radiusOf(observer, camera), radiusOf(target, camera) + 4];
      if (Math.hypot(to[0] - from[0], to[1] - from[1]) <= start + end) continue;
      /** @type {[string, string]} */
      const pair = [observerId, targetId];
      yield { pair, kind: cell.state, from: towards(from, to, start), to: towards(to, from, end) };
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 */
export function drawSight(pen, camera) {
  const { pair } = state;
  pen.globalAlpha = pair ? 0.8 : 1;
  for (const arrow of arrows(camera)) {
    const isOpen = arrow.pair[0] === pair?.observer && arrow.pair[1] === pair.target;
    if (!isOpen) drawArrow(pen, arrow.kind, arrow.from, arrow.to);
  }
  pen.globalAlpha = 1;
  const observer = state.tokens.get(pair?.observer ?? "");
  if (!pair || !observer || wish.viewAs) return;

  for (const id of new Set(pair.lines.map((each) => each.stoppedBy))) {
    const wall = state.walls.get(id ?? "");
    if (!wall) continue;
    pen.beginPath();
    pen.moveTo(...camera.toScreen(wall.c[0], wall.c[1]));
    pen.lineTo(...camera.toScreen(wall.c[2], wall.c[3]));
    stroke(pen, "observed", 5);
  }
  for (const { to, stoppedAt } of pair.lines) {
    const end = camera.toScreen(...stoppedAt ?? to);
    pen.beginPath();
    pen.moveTo(...camera.toScreen(observer.x, observer.y));
    pen.lineTo(...end);
    stroke(pen, stoppedAt ? "muted" : "accent", stoppedAt ? 1 : 1.3);
    if (!stoppedAt) continue;
    pen.beginPath();
    pen.moveTo(...end);
    pen.lineTo(...camera.toScreen(...to));
    stroke(pen, "muted", 0.6, [2, 5]);
    pen.beginPath();
    cross(pen, end, 3.5);
    stroke(pen, "text", 1.5);
  }
}

/**
 * @param {Pen} pen
 * @param {string} kind A state.
 * @param {Point} from
 * @param {Point} to
 */
export function drawArrow(pen, kind, from, to) {
  const base = towards(to, from, 9);
  const [dx, dy] = [(to[0] - base[0]) / 2, (to[1] - base[1]) / 2];
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...base);
  stroke(pen, kind, 2.2, STATE_DASHES[kind]);
  pen.beginPath();
  pen.moveTo(...to);
  pen.lineTo(base[0] - dy, base[1] + dx);
  pen.lineTo(base[0] + dy, base[1] - dx);
  paint(pen, kind);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} length
 * @returns {Point}
 */
function towards([x0, y0], [x1, y1], length) {
  const share = length / (Math.hypot(x1 - x0, y1 - y0) || 1);
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

/** Lays a guard's patrol by clicks, and draws the patrols. */

import { snapped } from "./grid.mjs";
import { overlays } from "./map.mjs";
import { startPicking, stopPicking } from "./picking.mjs";
import { perform } from "./sample-actions.mjs";
import { flagsOf, sample } from "./sample-link.mjs";
import { changed, isOnLevel, state, wish } from "./state.mjs";
import { paint, stroke, write } from "./theme.mjs";
import { line } from "./words.mjs";

/** @type {Point[]} The patrol that is being laid. */
let draft = [];

/**
 * @param {Data | undefined} document
 * @returns {Data[]} Places of its top left corner.
 */
export function patrolOf(document) {
  const points = flagsOf(document).patrol?.points;
  return Array.isArray(points) ? points.filter(Boolean) : [];
}

export const hasPatrols = () => state.isSample && sample.scene.tokens.some((/** @type {Data} */ each) => (
  patrolOf(each).length > 0
));

/**
 * It begins where the guard stands. A click on the last point ends it, and one on the first makes it a round.
 * @param {string} id
 */
export function layPatrol(id) {
  const [guard, { scene }] = [state.tokens.get(id), state];
  if (!guard || !scene) return;
  const cancel = () => {
    draft = [];
  };
  const finish = () => {
    perform("patrol", [id], { do: "set", points: draft.map((point) => [...point, guard.z, null]) });
    stopPicking();
  };
  const isAt = (/** @type {Point} */ [x, y], /** @type {Point} */ other) => (
    Math.hypot(x - other[0], y - other[1]) < scene.space / 2
  );
  /** @param {Point} place */
  const pick = ([x, y]) => {
    const [across, down] = snapped(scene, [x - guard.x, y - guard.y]);
    /** @type {Point} */
    const point = [guard.x + across, guard.y + down];
    if (isAt(point, draft[draft.length - 1])) return draft.length > 1 ? finish() : undefined;
    draft.push(isAt(point, draft[0]) ? draft[0] : point);
    changed("overlay");
    if (isAt(point, draft[0])) finish();
  };
  startPicking({ prompt: line("patrol.pick", { name: guard.name }), pick, finish, cancel });
  draft = [[guard.x, guard.y]];
}

overlays.push((pen, camera) => {
  if (!state.isSample || wish.viewAs) return;
  pen.globalAlpha = wish.heat ? 0.35 : 1; // or they would strike out its numbers
  for (const document of sample.scene.tokens) {
    const [guard, points] = [state.tokens.get(document._id), patrolOf(document)];
    if (!guard || !points.length || !isOnLevel(guard)) continue;
    const centres = points.map(({ x, y }) => camera.toScreen(+x + guard.width / 2, +y + guard.height / 2));
    drawPatrol(pen, centres, document._id === wish.selected && !draft.length);
  }
  pen.globalAlpha = 1;
  drawPatrol(pen, draft.map((point) => camera.toScreen(...point)), true);
});

/**
 * @param {Pen} pen
 * @param {Point[]} points On the canvas.
 * @param {boolean} isNumbered
 */
export function drawPatrol(pen, points, isNumbered) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  stroke(pen, "patrol", isNumbered ? 2.5 : 1.5, [8, 3, 2, 3]);
  // The first comes last, to lie above the end of a round.
  for (const [index, point] of [...points.entries()].reverse()) {
    pen.beginPath();
    pen.arc(...point, isNumbered ? 8 : 3, 0, 2 * Math.PI);
    paint(pen, "patrol");
    if (isNumbered) write(pen, String(index + 1), point, { size: 11, ink: "panel", rim: null });
  }
}

/** What the pointer and the keyboard do on the map. */

import { byId, onClick } from "./dom.mjs";
import { radiusOf, shownAs } from "./figures.mjs";
import { snapped } from "./grid.mjs";
import { DOOR_KINDS } from "./ground.mjs";
import { spaceNear } from "./heat.mjs";
import { camera, fit, pan, reveal, zoom } from "./map.mjs";
import { cornerOf, moveToken, toggleDoor } from "./sample-edits.mjs";
import { arrows } from "./sight.mjs";
import { changed, isOnLevel, on, select, selectedToken, state, want, wish } from "./state.mjs";
import { centreOf, holdRoute, isOnMap, leading, lifting } from "./walking.mjs";

const SLACK = 7; // how far a click may miss a line, or the pointer slip before it is a drag
const ZOOM_STEP = 1.4;
const PAN_STEP = 80;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const canvas = byId("map");
/** @type {((at: Point) => Grip | undefined)[]} What else can be picked up, where there is no token: a light. */
export const grips = [];
/** @type {Grip & {start: Point, hasMoved: boolean} | null} */
let drag = null;

onClick("zoom-in", () => zoom(ZOOM_STEP));
onClick("zoom-out", () => zoom(1 / ZOOM_STEP));
onClick("fit", fit);

canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  zoom(Math.exp(-pixels / (event.ctrlKey ? 150 : 500)), pointOf(event));
}, { passive: false });

canvas.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) return;
  const start = pointOf(event);
  const canHold = event.button === 0 && !state.picking;
  const token = state.isSample && canHold ? tokensAt(start)[0] : undefined;
  canvas.setPointerCapture(event.pointerId);
  const other = canHold && !wish.heat ? gripAt(start) : undefined;
  const carrying = event.shiftKey ? lifting : leading;
  drag = { start, hasMoved: false, ...(token ? carrying(token, start) : other ?? panning(start)) };
});

canvas.addEventListener("pointermove", (event) => {
  if (!event.isPrimary) return;
  const at = pointOf(event);
  if (drag) {
    drag.hasMoved ||= Math.hypot(at[0] - drag.start[0], at[1] - drag.start[1]) > SLACK;
    if (drag.hasMoved) drag.move(at);
  } else {
    const isPicking = wish.heat || state.picking !== null;
    canvas.classList.toggle("picking", isPicking);
    const thing = isPicking ? undefined : tokensAt(at)[0] ?? gripAt(at) ?? doorAt(at) ?? pairAt(at);
    canvas.classList.toggle("pointing", Boolean(thing));
  }
});

canvas.addEventListener("pointerup", (event) => {
  if (!event.isPrimary) return;
  if (drag?.hasMoved) drag.drop?.();
  else if (drag && event.button === 0) (drag.click ?? click)(drag.start);
});

canvas.addEventListener("lostpointercapture", () => {
  drag = state.ghost = null;
  if (state.route && !state.route.isWalked) holdRoute(null);
  changed("ghost");
});

// The rules have stopped the token, so the pointer must not walk it on.
on("stopped", () => {
  drag = null;
});

canvas.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (Object.hasOwn(ARROWS, event.key)) step(ARROWS[event.key], event.shiftKey);
  else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
  else if (event.key === "-") zoom(1 / ZOOM_STEP);
  else if (event.key === "0") fit();
  else if (event.key === "Enter" && state.picking) state.picking.pick(state.picking.cursor);
  else if (event.key === "Escape" && !state.picking) letGo();
  else return;
  event.preventDefault();
});

/** @param {Point} at */
function click(at) {
  const [[token, beneath], door, pair, point] = [tokensAt(at), doorAt(at), pairAt(at), camera.toScene(...at)];
  // While a place is being picked, nothing that lies there takes the click.
  if (state.picking) pick(state.picking, point);
  else if (wish.heat) want({ to: spaceNear(point) ?? point });
  else if (token) select(token === wish.selected ? beneath ?? token : token);
  else if (door) toggleDoor(door);
  else if (pair) want({ pair });
  else if (!wish.viewAs) letGo();
}

/**
 * @param {Picking} picking
 * @param {Point} point
 */
function pick(picking, point) {
  if (!isOnMap(point)) return;
  picking.cursor = point;
  picking.pick(point);
}

function letGo() {
  if (state.route?.isWalked) holdRoute(null);
  else if (wish.pair) want({ pair: null });
  else select(null);
}

/**
 * An arrow key moves the place that is being picked or the route's end, or else the sample table's selected token, or
 * else the map.
 * @param {Point} direction
 * @param {boolean} mustPan
 */
function step([dx, dy], mustPan) {
  const [from, { scene, picking }] = [stepping(), state];
  if (mustPan || !scene || !from) return pan(-dx * PAN_STEP, -dy * PAN_STEP);
  const [across, down] = snapped(scene, [dx * scene.space, dy * scene.space]);
  /** @type {Point} */
  const to = [from[0] + across, from[1] + down];
  if (!isOnMap(to)) return;
  reveal(to);
  if (picking) {
    picking.cursor = to;
    changed("picking");
  } else if (wish.heat) {
    want({ to: spaceNear(to) });
  } else if (wish.selected) {
    const [left, top] = cornerOf(wish.selected);
    moveToken(wish.selected, [[left + across, top + down]], "walks");
  }
}

/** @returns {Point | null} Where that which the arrow keys move is now. */
function stepping() {
  const token = selectedToken();
  if (state.picking) return state.picking.cursor;
  if (!token || !wish.selected) return null;
  if (wish.heat) return wish.to ?? [token.x, token.y];
  return state.isSample ? centreOf(wish.selected) : null;
}

/** @param {Point} last */
function panning(last) {
  return {
    move(/** @type {Point} */ at) {
      pan(at[0] - last[0], at[1] - last[1]);
      last = at;
    },
  };
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
const pointOf = (event) => [event.offsetX, event.offsetY];

/**
 * The uppermost first.
 * @param {Point} at
 */
function tokensAt([x, y]) {
  const hit = [...state.tokens].filter(([id, token]) => {
    const [centreX, centreY] = camera.toScreen(token.x, token.y);
    const isHit = Math.max(Math.abs(centreX - x), Math.abs(centreY - y)) <= radiusOf(token, camera) + 1;
    return isHit && shownAs(id) === "observed";
  }).map(([id]) => id);
  return hit.reverse().sort((a, b) => Number(b === wish.selected) - Number(a === wish.selected));
}

/** @param {Point} at */
const gripAt = (at) => grips.map((grip) => grip(at)).find(Boolean);

/** @param {Point} at */
function doorAt(at) {
  if (!state.isSample) return undefined;
  for (const [id, wall] of state.walls) {
    if (!DOOR_KINDS.includes(wall.kind) || !isOnLevel(wall)) continue;
    if (isNear(at, camera.toScreen(wall.c[0], wall.c[1]), camera.toScreen(wall.c[2], wall.c[3]))) return id;
  }
  return undefined;
}

/** @param {Point} at */
const pairAt = (at) => [...arrows(camera)].find(({ from, to }) => isNear(at, from, to))?.pair;

/**
 * @param {Point} point
 * @param {Point} from
 * @param {Point} to
 */
function isNear([x, y], [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const share = Math.min(Math.max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.hypot(x0 + share * dx - x, y0 + share * dy - y) <= SLACK;
}

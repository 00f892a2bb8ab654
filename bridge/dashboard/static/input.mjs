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
  const token = state.isSample && event.button === 0 ? tokensAt(start)[0] : undefined;
  canvas.setPointerCapture(event.pointerId);
  const other = event.button === 0 ? gripAt(start) : undefined;
  drag = { start, hasMoved: false, ...(token ? carrying(token, start, event.shiftKey) : other ?? panning(start)) };
});

canvas.addEventListener("pointermove", (event) => {
  if (!event.isPrimary) return;
  const at = pointOf(event);
  if (drag) {
    drag.hasMoved ||= Math.hypot(at[0] - drag.start[0], at[1] - drag.start[1]) > SLACK;
    if (drag.hasMoved) drag.move(at);
  } else {
    canvas.classList.toggle("pointing", Boolean(tokensAt(at)[0] ?? gripAt(at) ?? doorAt(at) ?? pairAt(at)));
  }
});

canvas.addEventListener("pointerup", (event) => {
  if (!event.isPrimary) return;
  if (drag?.hasMoved) drag.drop?.();
  else if (drag && event.button === 0) (drag.click ?? click)(drag.start);
});

canvas.addEventListener("lostpointercapture", () => {
  drag = state.ghost = null;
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
  else if (event.key === "Escape") letGo();
  else return;
  event.preventDefault();
});

/** @param {Point} at */
function click(at) {
  const [[token, beneath], door, pair] = [tokensAt(at), doorAt(at), pairAt(at)];
  if (token) select(token === wish.selected ? beneath ?? token : token);
  else if (door) toggleDoor(door);
  else if (wish.heat) want({ to: spaceNear(camera.toScene(...at)) });
  else if (pair) want({ pair });
  else if (!wish.viewAs) letGo();
}

function letGo() {
  if (wish.pair) want({ pair: null });
  else select(null);
}

/**
 * An arrow key moves the route's end, or else the sample table's selected token, or else the map.
 * @param {Point} direction
 * @param {boolean} mustPan
 */
function step([dx, dy], mustPan) {
  const [token, scene] = [selectedToken(), state.scene];
  if (mustPan || !token || !scene || !wish.selected || !(wish.heat || state.isSample)) {
    return pan(-dx * PAN_STEP, -dy * PAN_STEP);
  }
  const [across, down] = snapped(scene, [dx * scene.space, dy * scene.space]);
  const [x, y] = wish.heat ? wish.to ?? [token.x, token.y] : centreOf(wish.selected);
  if (!isOnMap([x + across, y + down])) return;
  reveal([x + across, y + down]);
  if (wish.heat) return want({ to: spaceNear([x + across, y + down]) });
  const [left, top] = cornerOf(wish.selected);
  moveToken(wish.selected, [left + across, top + down], "walks");
}

/**
 * Where the sample table has a token now. The service's word of that may be some steps behind.
 * @param {string} id
 * @returns {Point}
 */
function centreOf(id) {
  const [[left, top], { width, height }] = [cornerOf(id), /** @type {Token} */ (state.tokens.get(id))];
  return [left + width / 2, top + height / 2];
}

/** @param {Point} point */
function isOnMap([x, y]) {
  const [left, top, right, bottom] = /** @type {Scene} */ (state.scene).box;
  return left <= x && x <= right && top <= y && y <= bottom;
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
 * A dragged token walks, and is judged at every space. One that is lifted is judged only where it lands.
 * @param {string} id
 * @param {Point} start
 * @param {boolean} isLifted
 */
function carrying(id, start, isLifted) {
  const [grip, corner] = [camera.toScene(...start), cornerOf(id)];
  const [x, y] = centreOf(id);
  const scene = /** @type {Scene} */ (state.scene);
  let [dx, dy, steps] = [0, 0, 0];
  return {
    move(/** @type {Point} */ at) {
      const [toX, toY] = camera.toScene(...at);
      const [nowX, nowY] = snapped(scene, [toX - grip[0], toY - grip[1]]);
      if ((nowX === dx && nowY === dy) || !isOnMap([x + nowX, y + nowY])) return;
      [dx, dy] = [nowX, nowY];
      if (isLifted) {
        state.ghost = [x + dx, y + dy];
        changed("ghost");
      } else {
        moveToken(id, [corner[0] + dx, corner[1] + dy], steps++ ? "walks on" : "walks");
      }
    },
    drop() {
      if (isLifted) moveToken(id, [corner[0] + dx, corner[1] + dy], "lands");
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

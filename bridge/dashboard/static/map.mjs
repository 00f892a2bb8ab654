/** The map's two canvases: the ground, and the tokens and lines above it. */

import { Camera } from "./camera.mjs";
import { byId } from "./dom.mjs";
import { drawTokens } from "./figures.mjs";
import { drawGround } from "./ground.mjs";
import { drawRoute } from "./heat.mjs";
import { drawSight } from "./sight.mjs";
import { changed, on, state, wish } from "./state.mjs";

const MANY_PARTS = 600; // in view: past this, a picture of the ground stands in for it while the camera moves
const OVERVIEW_SIDE = 2000;
const SETTLE_MS = 140;
const LARGEST_SPACE = 300;

export const camera = new Camera();
/** @type {((pen: Pen, camera: Camera) => void)[]} Drawn under the tokens. Announce "overlay" when one changes. */
export const overlays = [];
const [ground, top] = ["ground", "map"].map((id) => /** @type {HTMLCanvasElement} */ (byId(id)));
const overview = document.createElement("canvas");
let isOverviewStale = true;
let isFitted = true;
let fittedTo = "";
let heatShown = "";
/** Set while the camera moves. */
let settling = 0;
/** Set while the ground waits for more changes. */
let gathering = 0;

new ResizeObserver(([{ contentRect }]) => {
  Object.assign(camera, { width: contentRect.width, height: contentRect.height });
  if (isFitted && state.scene) camera.fit(state.scene.box);
  changed("camera");
}).observe(top);

on("scene", () => {
  const { scene } = state;
  if (scene && fittedTo !== (fittedTo = `${scene.id} ${scene.box}`)) fit();
});
on("wish", () => {
  if (heatShown !== (heatShown = wish.heat ? `of ${wish.selected}` : "")) changed("heat");
});
on("scene walls lamps zones light heat theme", () => {
  // A large scene arrives in hundreds of pieces, and is too slow to draw for each.
  gathering ||= setTimeout(() => {
    gathering = 0;
    isOverviewStale = true;
    changed("ground");
  }, state.walls.size > MANY_PARTS ? 400 : 30);
});
on("camera ground", redrawGround);
on("camera tokens verdicts pair known heat wish ghost route picking overlay document theme", () => {
  const pen = cleared(top);
  for (const draw of overlays) draw(pen, camera);
  drawSight(pen, camera);
  drawRoute(pen, camera);
  drawTokens(pen, camera);
});

export function fit() {
  if (state.scene) camera.fit(state.scene.box);
  isFitted = true;
  changed("camera");
}

/**
 * @param {number} dx
 * @param {number} dy
 */
export function pan(dx, dy) {
  [camera.x, camera.y] = camera.toScene(-dx, -dy);
  isFitted = false;
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = 0;
    changed("ground");
  }, SETTLE_MS);
  changed("camera");
}

/**
 * @param {number} factor
 * @param {Point} about The point on the canvas that stays where it is.
 */
export function zoom(factor, about = [camera.width / 2, camera.height / 2]) {
  if (!state.scene) return;
  const whole = camera.scaleToFit(state.scene.box);
  [camera.x, camera.y] = camera.toScene(...about);
  const closest = Math.max(LARGEST_SPACE / state.scene.space, whole);
  camera.scale = Math.min(Math.max(camera.scale * factor, whole / 2), closest);
  pan(...about);
}

/** @param {Point} point Brought into view, if it is not. */
export function reveal([x, y]) {
  if (camera.shows([x, y, x, y])) return;
  camera.centreOn(x, y);
  pan(0, 0);
}

function redrawGround() {
  const pen = cleared(ground);
  const { scene } = state;
  if (!scene) return;
  if (!settling || partsInView(scene) <= MANY_PARTS) return drawGround(pen, camera, scene);
  if (isOverviewStale) {
    const [width, height] = [scene.box[2] - scene.box[0], scene.box[3] - scene.box[1]];
    const scale = OVERVIEW_SIDE / Math.max(width, height);
    const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
    const whole = Object.assign(new Camera(), size);
    whole.fit(scene.box, 0);
    drawGround(/** @type {Pen} */ (Object.assign(overview, size).getContext("2d")), whole, scene);
    isOverviewStale = false;
  }
  pen.drawImage(overview, ...camera.rectangle(scene.box));
}

/** @param {Scene} scene */
function partsInView(scene) {
  let count = wish.heat ? camera.width * camera.height / (scene.space * camera.scale) ** 2 / 2 : 0;
  for (const wall of state.walls.values()) if (camera.shows(wall.c)) count++;
  return count;
}

/** @param {HTMLCanvasElement} canvas */
function cleared(canvas) {
  const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, camera.width + 1, camera.height + 1);
  return pen;
}

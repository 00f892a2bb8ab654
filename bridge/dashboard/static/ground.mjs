/** Draws what seldom changes: the picture, light, the grid, cover, walls and lamps. */

import { drawGrid } from "./grid.mjs";
import { drawHeat } from "./heat.mjs";
import { drawLight } from "./light.mjs";
import { picture } from "./picture.mjs";
import { sampleLights, selectedLight } from "./sample-lights.mjs";
import { isOnLevel, state, wish } from "./state.mjs";
import { colour, paint, stroke, write } from "./theme.mjs";

/** @import { Camera } from "./camera.mjs" */

/** @type {Record<string, {ink: string, width: number, dashes?: number[], mark?: string}>} */
export const WALL_STYLES = {
  wall: { ink: "wall", width: 1 },
  window: { ink: "window", width: 0.8, dashes: [0.8, 0.8] },
  terrain: { ink: "cover", width: 1, dashes: [2.5, 1, 0.7, 1] },
  curtain: { ink: "wall", width: 0.6, dashes: [3, 1.5] },
  door: { ink: "door", width: 2.2 },
  open: { ink: "door", width: 0.6, dashes: [1, 1] },
  locked: { ink: "door", width: 2.2, mark: "L" },
  secret: { ink: "secret", width: 2.2, mark: "S" },
};
const PICTURE_STRENGTH = 0.55;
export const DOOR_KINDS = ["door", "open", "locked", "secret"];

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Scene} scene
 */
export function drawGround(pen, camera, scene) {
  const space = scene.space * camera.scale;
  pen.fillStyle = colour("line");
  pen.fillRect(...camera.rectangle(scene.box));
  if (picture) drawPicture(pen, camera, scene, picture);
  drawLight(pen, camera, scene);
  drawGrid(pen, camera, scene);
  for (const zone of state.zones.values()) if (isOnLevel(zone)) drawZone(pen, camera, zone, space);
  drawHeat(pen, camera);

  const walls = [...state.walls.values()].filter((wall) => camera.shows(wall.c) && isOnLevel(wall));
  for (const kind of Object.keys(WALL_STYLES)) {
    const ofKind = walls.filter((wall) => wall.kind === kind);
    drawWalls(pen, kind, ofKind.map(({ c }) => [camera.toScreen(c[0], c[1]), camera.toScreen(c[2], c[3])]), space);
  }
  drawLamps(pen, camera, lampRadius(space));
}

/**
 * Faded, so that its own lights and shadows do not pass for ours.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {ImageBitmap} image
 */
function drawPicture(pen, camera, scene, image) {
  pen.fillStyle = colour("under-picture");
  pen.fillRect(...camera.rectangle(scene.box));
  pen.globalAlpha = PICTURE_STRENGTH;
  pen.drawImage(image, ...camera.rectangle(scene.map));
  pen.globalAlpha = 1;
}

/** @param {number} space A grid space's side on the canvas. */
export const lampRadius = (space) => Math.min(Math.max(space / 5, 3), 9);

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {number} radius
 */
function drawLamps(pen, camera, radius) {
  for (const lamp of state.lamps.values()) {
    if (!isOnLevel(lamp) || !camera.shows([lamp.x, lamp.y, lamp.x, lamp.y])) continue;
    drawLamp(pen, camera.toScreen(lamp.x, lamp.y), radius, lamp.darkness);
    if (picture) stroke(pen, "wall", 0.7);
  }
  for (const { x, y } of sampleLights().filter((light) => light.hidden)) {
    star(pen, camera.toScreen(x, y), radius);
    stroke(pen, "text", 1);
  }
  const selected = selectedLight();
  if (!selected) return;
  pen.beginPath();
  pen.arc(...camera.toScreen(selected.x, selected.y), radius + 5, 0, 2 * Math.PI);
  paint(pen, "halo");
  stroke(pen, "accent", 2);
}

/**
 * @param {Pen} pen
 * @param {Point} centre
 * @param {number} radius
 */
export function drawLamp(pen, centre, radius, isDarkness = false) {
  star(pen, centre, radius);
  paint(pen, isDarkness ? "secret" : "lamp");
}

/**
 * Makes a star the pen's path.
 * @param {Pen} pen
 * @param {Point} centre
 * @param {number} radius
 */
function star(pen, [x, y], radius) {
  pen.beginPath();
  for (let corner = 0; corner < 16; corner++) {
    const reach = corner % 2 ? radius / 2 : radius;
    pen.lineTo(x + reach * Math.cos(corner * Math.PI / 8), y + reach * Math.sin(corner * Math.PI / 8));
  }
  pen.closePath();
}

/**
 * @param {Pen} pen
 * @param {string} kind
 * @param {[Point, Point][]} segments On the canvas.
 * @param {number} space A grid space's side on the canvas.
 */
export function drawWalls(pen, kind, segments, space) {
  const { ink, width, dashes, mark } = WALL_STYLES[kind];
  const unit = Math.min(Math.max(space / 11, 1.2), 5);
  pen.beginPath();
  for (const [from, to] of segments) {
    pen.moveTo(...from);
    pen.lineTo(...to);
  }
  pen.lineCap = kind === "wall" ? "square" : "butt";
  if (picture) stroke(pen, "plate", width * unit + 2); // a rim, since a picture may have any colour
  stroke(pen, ink, width * unit, dashes?.map((dash) => dash * unit));
  pen.lineCap = "butt";
  if (!mark || space < 18) return;
  for (const [[x0, y0], [x1, y1]] of segments) write(pen, mark, [(x0 + x1) / 2, (y0 + y1) / 2], { size: 11 });
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Zone} zone
 * @param {number} space
 */
function drawZone(pen, camera, zone, space) {
  if (!zone.cover && !zone.noisy && !zone.obscured) return;
  const outline = new Path2D();
  outline.addPath(new Path2D(zone.path), new DOMMatrix([camera.scale, 0, 0, camera.scale, ...camera.toScreen(0, 0)]));
  Object.assign(pen, { fillStyle: colour("cover-fill"), strokeStyle: colour(zone.cover ? "cover" : "muted") });
  pen.lineWidth = 1.5;
  pen.setLineDash(zone.cover ? [] : [2, 4]);
  if (zone.cover) pen.fill(outline, "evenodd");
  pen.stroke(outline);
  const label = [zone.cover, zone.noisy && "♪", zone.obscured && "≋"].filter(Boolean).join(" ");
  if (!zone.centre || space < 18 || wish.heat) return;
  write(pen, label, camera.toScreen(...zone.centre), { size: 11, ink: "cover", rim: picture && "panel" });
}

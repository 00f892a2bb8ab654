/** The scene's grid: its lines, and the places on it. */

import { colour, stroke } from "./theme.mjs";

/** @import { Camera } from "./camera.mjs" */

const LINE_PITCH = Math.sqrt(3) / 2; // between two rows, or columns, of hexes
const SMALLEST_SQUARE = 12, SMALLEST_HEX = 20; // on the canvas; the lines of smaller ones would only grey the map

/** @param {Scene} scene */
const isHex = ({ grid }) => grid.startsWith("hex");

/**
 * Swaps the axes where hexes stand in columns, so that all else can take them for rows.
 * @param {Scene} scene
 * @param {Point} point
 * @returns {Point}
 */
const turned = ({ grid }, [x, y]) => (grid === "hex-columns" ? [y, x] : [x, y]);

/**
 * The shift nearest to this one that keeps a token on the grid.
 * @param {Scene} scene
 * @param {Point} shift
 * @returns {Point}
 */
export function snapped(scene, shift) {
  const { space, grid } = scene;
  if (!isHex(scene)) {
    const stride = grid === "square" ? space : space / 4;
    return [Math.round(shift[0] / stride) * stride, Math.round(shift[1] / stride) * stride];
  }
  const [along, across] = turned(scene, shift).map((pixels) => pixels / space);
  const [one, other] = [Math.floor, Math.ceil].map((round) => {
    const line = round(across / LINE_PITCH);
    // Straight down from a hex is a corner. Leaning with the direction lets the opposite step lead back.
    const place = Math.round(along - line / 2 + Math.sign(across) * 1e-6) + line / 2;
    return { place, depth: line * LINE_PITCH, miss: Math.hypot(place - along, line * LINE_PITCH - across) };
  });
  const { place, depth } = one.miss <= other.miss ? one : other;
  return turned(scene, [place * space, depth * space]);
}

/**
 * The top left corner of a token of one space that stands in the space at a point.
 * @param {Scene} scene
 * @param {Point} point
 * @returns {Point}
 */
export function cornerAt(scene, [x, y]) {
  const { space, origin } = scene;
  if (!isHex(scene)) return [Math.floor(x / space) * space, Math.floor(y / space) * space];
  const [dx, dy] = snapped(scene, [x - origin[0], y - origin[1]]);
  const [width, height] = turned(scene, [space, space / LINE_PITCH]);
  return [origin[0] + dx - width / 2, origin[1] + dy - height / 2];
}

/**
 * The middle of the space at a point.
 * @param {Scene} scene
 * @param {Point} point
 * @returns {Point}
 */
export function centreAt(scene, point) {
  if (scene.grid === "gridless") return point;
  const [left, top] = cornerAt(scene, point);
  const [width, height] = turned(scene, [scene.space, scene.space / (isHex(scene) ? LINE_PITCH : 1)]);
  return [left + width / 2, top + height / 2];
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Scene} scene
 */
export function drawGrid(pen, camera, scene) {
  const step = scene.space * camera.scale;
  if (scene.grid === "square" && step >= SMALLEST_SQUARE) drawSquares(pen, camera, scene.box, step);
  if (isHex(scene) && step >= SMALLEST_HEX) drawHexes(pen, camera, scene, step);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Box} box
 * @param {number} step
 */
function drawSquares(pen, camera, box, step) {
  const [left, top, width, height] = camera.rectangle(box);
  pen.fillStyle = colour("grid");
  for (let x = left < 0 ? left % step : left; x < Math.min(left + width, camera.width); x += step) {
    pen.fillRect(Math.round(x), top, 1, height);
  }
  for (let y = top < 0 ? top % step : top; y < Math.min(top + height, camera.height); y += step) {
    pen.fillRect(left, Math.round(y), width, 1);
  }
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {number} step
 */
function drawHexes(pen, camera, scene, step) {
  const [length, depth] = turned(scene, [camera.width, camera.height]);
  const [startAlong, startAcross] = turned(scene, camera.toScreen(...scene.origin));
  const [pitch, radius] = [step * LINE_PITCH, step / Math.sqrt(3)];
  pen.save();
  pen.beginPath();
  pen.rect(...camera.rectangle(scene.box));
  pen.clip();
  pen.beginPath();
  for (let line = Math.floor(-startAcross / pitch); startAcross + (line - 1) * pitch < depth; line++) {
    const across = startAcross + line * pitch;
    // Three sides of each hex: its neighbours bring the other three.
    for (let along = (startAlong + line * step / 2) % step - step; along < length + step; along += step) {
      pen.moveTo(...turned(scene, [along - step / 2, across + radius / 2]));
      pen.lineTo(...turned(scene, [along - step / 2, across - radius / 2]));
      pen.lineTo(...turned(scene, [along, across - radius]));
      pen.lineTo(...turned(scene, [along + step / 2, across - radius / 2]));
    }
  }
  stroke(pen, "grid", 1);
  pen.restore();
}

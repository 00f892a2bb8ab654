/** The service's picture of the light: tiles of dots, each dark, dim or bright. */

import { picture } from "./picture.mjs";
import { on, state } from "./state.mjs";
import { colour } from "./theme.mjs";

const TILE = 64;
const ZERO = "0".charCodeAt(0);
export const LIGHTS = ["dark", "dim", "bright"];

const bitmap = document.createElement("canvas");
const bitmapPen = /** @type {Pen} */ (bitmap.getContext("2d"));
/** @type {Map<string, [Point, string]>} */
const tiles = new Map();
let layout = "";

on("theme picture", () => tiles.forEach((tile) => paintTile(...tile)));

/**
 * The old light stays while a scene is read again, so that the map does not flash.
 * @param {Scene} scene
 */
function layOut({ id, box, light }) {
  if (layout === (layout = JSON.stringify([id, box, light]))) return;
  tiles.clear();
  Object.assign(bitmap, { width: light.columns * TILE, height: light.rows * TILE });
}

/**
 * @param {Point} tile Its column and row.
 * @param {string} dots A digit for each, or one for all.
 */
export function paintTile(tile, dots) {
  if (!state.scene) return;
  layOut(state.scene);
  tiles.set(tile.join(), [tile, dots]);
  const colours = LIGHTS.map((light) => (picture ? colour(`${light}-veil`) : `${colour(light)}ff`));
  const inks = colours.map((hex) => [1, 3, 5, 7].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  const image = new ImageData(TILE, TILE);
  for (let dot = 0; dot < TILE * TILE; dot++) image.data.set(inks[dots.charCodeAt(dot % dots.length) - ZERO], dot * 4);
  bitmapPen.putImageData(image, tile[0] * TILE, tile[1] * TILE);
}

/**
 * Over a picture, it is a veil.
 * @param {Pen} pen
 * @param {import("./camera.mjs").Camera} camera
 * @param {Scene} scene
 */
export function drawLight(pen, camera, scene) {
  layOut(scene);
  const { box, light } = scene;
  pen.drawImage(bitmap, 0, 0, (box[2] - box[0]) / light.dot, (box[3] - box[1]) / light.dot, ...camera.rectangle(box));
}

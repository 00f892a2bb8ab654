/** The map takes its colours from the style sheet, as the rest of the page does. */

import { changed } from "./state.mjs";

/** @type {Map<string, string>} */
const colours = new Map();

/** @param {string} theme `light` or `dark`. */
export function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  colours.clear();
  changed("theme");
}

/** @param {string} name */
export function colour(name) {
  const value = colours.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  colours.set(name, value);
  return value;
}

/**
 * Centred, with a rim that keeps it readable on any ground.
 * @param {Pen} pen
 * @param {string} text
 * @param {Point} at
 * @param {{size: number, ink?: string, rim?: string | null}} style
 */
export function write(pen, text, [x, y], { size, ink = "text", rim = "panel" }) {
  Object.assign(pen, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  if (rim) {
    Object.assign(pen, { strokeStyle: colour(rim), lineWidth: 3, lineJoin: "round" });
    pen.setLineDash([]);
    pen.strokeText(text, x, y);
  }
  pen.fillStyle = colour(ink);
  pen.fillText(text, x, y);
}

/**
 * Strokes the pen's path.
 * @param {Pen} pen
 * @param {string} ink
 * @param {number} width
 * @param {number[]} dashes
 */
export function stroke(pen, ink, width, dashes = []) {
  Object.assign(pen, { strokeStyle: colour(ink), lineWidth: width });
  pen.setLineDash(dashes);
  pen.stroke();
}

/**
 * Fills the pen's path.
 * @param {Pen} pen
 * @param {string} ink
 */
export function paint(pen, ink) {
  pen.fillStyle = colour(ink);
  pen.fill();
}

/** Shows how far a noise spreads, and who hears it: for a few seconds, or until a token moves. */

import { radiusOf } from "./figures.mjs";
import { overlays } from "./map.mjs";
import { changed, on, state } from "./state.mjs";
import { colour, paint, stroke, write } from "./theme.mjs";

const SHOWN_MS = 8000;

/** @type {{scene?: string, places: string, data: Data} | null} */
let noise = null;
let timer = 0;

const places = () => String([...state.tokens.values()].map(({ x, y }) => [x, y]));

on("tokens", () => {
  if (noise && noise.places !== places()) showNoise(null);
});

/** @param {Data | null} data Of the answer to `noise`. */
export function showNoise(data) {
  noise = data && { scene: state.scene?.id, places: places(), data };
  clearTimeout(timer);
  if (data) timer = setTimeout(showNoise, SHOWN_MS, null);
  changed("overlay");
}

overlays.push((pen, camera) => {
  if (!noise || noise.scene !== state.scene?.id) return;
  const { at, feet, size, spaces, heard } = noise.data;
  pen.fillStyle = colour("noise");
  for (const [x, y, away] of spaces) {
    const half = size * (0.45 - 0.3 * away / feet); // smaller where it is fainter
    pen.fillRect(...camera.rectangle([x - half, y - half, x + half, y + half]));
  }
  for (const token of heard.flatMap((/** @type {string} */ id) => state.tokens.get(id) ?? [])) {
    pen.beginPath();
    pen.arc(...camera.toScreen(token.x, token.y), radiusOf(token, camera) * 1.4 + 3, 0, 2 * Math.PI);
    stroke(pen, "hidden", 3);
  }
  pen.beginPath();
  pen.arc(...camera.toScreen(at[0], at[1]), 10, 0, 2 * Math.PI);
  paint(pen, "accent");
  write(pen, "♪", camera.toScreen(at[0], at[1]), { size: 14, ink: "panel", rim: null });
});

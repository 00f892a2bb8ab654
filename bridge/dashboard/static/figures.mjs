/** Draws tokens. A side has its own shape, and an alertness its own sign. */

import { isOnLevel, state, wish } from "./state.mjs";
import { paint, stroke, write } from "./theme.mjs";

/** @import { Camera } from "./camera.mjs" */

const ALERTNESS_SIGNS = { high: "!", low: "–", careless: "z" };
const LONGEST_NAME = 22;
const HEXAGON = [0, 1, 2, 3, 4, 5].map((corner) => corner * Math.PI / 3);

/**
 * How a token shows on the map: to the GM, or to the token that we view as.
 * @param {string} id
 * @returns {State}
 */
export function shownAs(id) {
  const token = state.tokens.get(id);
  if (!token || !isOnLevel(token)) return "unnoticed";
  return wish.viewAs && id !== wish.selected ? state.known?.states[id] ?? "unnoticed" : "observed";
}

/**
 * @param {Token} token
 * @param {Camera} camera
 */
export function radiusOf(token, camera) {
  return Math.max(Math.min(token.width, token.height) * camera.scale * (token.side === "neutral" ? 0.3 : 0.38), 4);
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 */
export function drawTokens(pen, camera) {
  const inView = [...state.tokens].filter(([, { x, y, width, height }]) => (
    camera.shows([x - width, y - height, x + width, y + height])
  ));
  const seen = inView.filter(([id]) => shownAs(id) === "observed");
  seen.sort(([a], [b]) => Number(a === wish.selected) - Number(b === wish.selected));
  for (const [, token] of inView.filter(([id]) => shownAs(id) === "hidden")) {
    const at = camera.toScreen(token.x, token.y);
    const radius = Math.max((state.scene?.space ?? 0) * camera.scale * 0.38, 6);
    outline(pen, "friendly", at, radius);
    paint(pen, "panel");
    stroke(pen, "hidden", 2, [4, 3]);
    write(pen, "?", at, { size: radius * 1.2, ink: "hidden", rim: null });
  }
  for (const [id, token] of seen) {
    const at = camera.toScreen(token.x, token.y);
    const radius = radiusOf(token, camera);
    if (id === wish.selected) {
      outline(pen, token.side, at, radius + Math.min(radius * 0.6, 7));
      paint(pen, "halo");
      stroke(pen, "accent", 2);
    }
    pen.globalAlpha = token.offStage ? 0.4 : 1;
    drawFigure(pen, token, at, radius);
    pen.globalAlpha = 1;
  }
  drawNames(pen, camera, seen);
  if (state.ghost && state.scene) {
    outline(pen, "friendly", camera.toScreen(...state.ghost), state.scene.space * camera.scale * 0.4);
    stroke(pen, "accent", 2, [4, 3]);
  }
  if (state.picking) drawCursor(pen, camera.toScreen(...state.picking.cursor));
}

/**
 * @param {Pen} pen
 * @param {Point} centre
 */
function drawCursor(pen, [x, y]) {
  pen.beginPath();
  for (const [across, down] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
    pen.moveTo(x + 6 * across, y + 6 * down);
    pen.lineTo(x + 20 * across, y + 20 * down);
  }
  stroke(pen, "panel", 5);
  stroke(pen, "text", 2);
}

/**
 * @param {Pen} pen
 * @param {Pick<Token, "side"> & Partial<Token>} token
 * @param {Point} at
 * @param {number} radius
 */
export function drawFigure(pen, token, at, radius) {
  const { side, sneak, alertness, facing = 0, visionAngle = 360 } = token;
  if (visionAngle > 0 && visionAngle < 360) {
    const [from, to] = [-1, 1].map((end) => (facing + end * visionAngle / 2) * Math.PI / 180);
    pen.beginPath();
    pen.moveTo(...at);
    pen.arc(...at, radius * 2.2, from, to);
    paint(pen, "halo");
  }
  outline(pen, side, at, radius);
  paint(pen, sneak ? "panel" : side);
  stroke(pen, sneak ? side : "panel", sneak ? 2.5 : 1.5, sneak ? [radius / 2.6, radius / 4.5] : []);
  if (radius < 7) return;
  const initial = side === "neutral" ? "" : [...token.name ?? ""][0] ?? "";
  write(pen, initial, [at[0], at[1] + radius / 14], { size: radius * 1.05, ink: sneak ? side : "panel", rim: null });
  if (alertness && (side === "hostile" || alertness === "high")) {
    drawAlertness(pen, alertness, [at[0] + radius * 0.9, at[1] - radius * 0.9], Math.min(Math.max(radius / 2, 6), 11));
  }
}

/**
 * @param {Pen} pen
 * @param {keyof typeof ALERTNESS_SIGNS} alertness
 * @param {Point} at
 * @param {number} radius
 */
export function drawAlertness(pen, alertness, at, radius) {
  const isHigh = alertness === "high";
  outline(pen, "friendly", at, radius);
  paint(pen, isHigh ? "alarm" : "panel");
  stroke(pen, isHigh ? "panel" : "muted", 1);
  write(pen, ALERTNESS_SIGNS[alertness], at, { size: radius * 1.6, ink: isHigh ? "on-alarm" : "text", rim: null });
}

/**
 * A name that would cover another is left out; the selected token's never is.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {[string, Token][]} tokens
 */
function drawNames(pen, camera, tokens) {
  const rank = (/** @type {[string, Token]} */ [id, token]) => (id === wish.selected ? 0 : token.sneak ? 1 : 2);
  /** @type {[x: number, y: number, half: number][]} */
  const taken = [];
  pen.font = "600 11px system-ui, sans-serif";
  for (const [id, token] of tokens.toSorted((a, b) => rank(a) - rank(b))) {
    const radius = radiusOf(token, camera);
    if (id !== wish.selected && !token.sneak && (token.side === "neutral" || radius < 5)) continue;
    const name = token.name.length > LONGEST_NAME ? `${token.name.slice(0, LONGEST_NAME - 1)}…` : token.name;
    const [x, centre] = camera.toScreen(token.x, token.y);
    const [y, half] = [centre + radius + 11, pen.measureText(name).width / 2 + 4];
    if (taken.some((other) => Math.abs(other[0] - x) < other[2] + half && Math.abs(other[1] - y) < 15)) continue;
    taken.push([x, y, half]);
    pen.beginPath();
    pen.roundRect(x - half, y - 8, 2 * half, 15, 4);
    paint(pen, "plate");
    write(pen, name, [x, y], { size: 11, rim: null });
  }
}

/**
 * Makes the side's shape the pen's path.
 * @param {Pen} pen
 * @param {Token["side"]} side
 * @param {Point} centre
 * @param {number} radius
 */
function outline(pen, side, [x, y], radius) {
  pen.beginPath();
  if (side === "friendly") pen.arc(x, y, radius, 0, 2 * Math.PI);
  else if (side === "hostile") pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius / 3.5);
  else for (const angle of HEXAGON) pen.lineTo(x + radius * Math.sin(angle), y + radius * Math.cos(angle));
  pen.closePath();
}

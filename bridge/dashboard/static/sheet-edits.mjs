/** Changes who a token of the sample table is. Its numbers go into the `stats` flag, which outranks any sheet. */

import { edited } from "./sample-edits.mjs";
import { find, MODULE_ID, setFlags } from "./sample-link.mjs";

/** @type {Record<string, number>} The spaces that each takes. */
export const SIZES = { tiny: 0.5, small: 1, medium: 1, large: 2, huge: 3, gargantuan: 4 };
/** @type {Record<string, number>} */
export const DISPOSITIONS = { friendly: 1, hostile: -1, neutral: 0 };

/**
 * @param {string} id
 * @param {(token: Data) => void} change
 */
export function changeToken(id, change) {
  const token = find("token", id);
  if (!token) return;
  change(token);
  edited({ kind: "token", id, data: token });
}

/**
 * @param {Data} token
 * @param {Data} values
 */
export function setStats(token, values) {
  const stats = token.flags?.[MODULE_ID]?.stats;
  setFlags(token, { stats: { ...stats instanceof Object && stats, ...values } });
}

/**
 * @param {Data} token
 * @param {string} size
 * @param {Scene} scene
 */
export function setSize(token, size, { grid, space }) {
  const spaces = SIZES[size];
  // From three hexes on, a token's box begins half a hex before its first one.
  const shift = (Number(token.width >= 3) - Number(spaces >= 3)) * space / 2;
  const along = grid === "hex-rows" ? "x" : "y";
  if (grid.startsWith("hex")) token[along] = Number(token[along]) + shift;
  Object.assign(token, { width: spaces, height: spaces }, "depth" in token && { depth: spaces });
  delete token.footprint;
  setStats(token, { size });
}

/**
 * @param {Data} token
 * @param {Sheet["senses"]} senses All that it is to have. The token's own vision would add to them, so that gives way.
 */
export function setSenses(token, senses) {
  setStats(token, { senses });
  const { enabled } = modernise(token).sight;
  const keepsDarkvision = enabled && "darkvision" in senses;
  if (!keepsDarkvision) token.sight.range = 0;
  const staying = [enabled && "lightPerception", keepsDarkvision && "basicSight"];
  const modes = token.detectionModes;
  if (!modes) return;
  token.detectionModes = Array.isArray(modes)
    ? modes.filter((mode) => staying.includes(mode?.id))
    : Object.fromEntries(Object.entries(modes).filter(([id]) => staying.includes(id)));
}

/**
 * The angle counts only with the token's vision on, and switching that on must give it no new sense.
 * @param {Data} token
 * @param {number} angle
 * @param {Sheet} sheet
 */
export function setFieldOfView(token, angle, { senses }) {
  if (!modernise(token).sight.enabled) setSenses(token, senses);
  Object.assign(token.sight, { enabled: true, angle });
}

/**
 * @param {Data} token
 * @returns {Data}
 */
export function carriedLight({ light, sight, brightLight, dimLight, lightAngle }) {
  return light ?? (sight ? {} : { bright: brightLight, dim: dimLight, angle: lightAngle });
}

/** @param {Data} token Gets the `sight` and `light` of today's Foundry, which say what it said before. */
function modernise(token) {
  const range = Math.max(token.dimSight ?? 0, token.brightSight ?? 0);
  token.light = carriedLight(token);
  token.sight = { range: 0, ...token.sight ?? { enabled: token.vision, range, angle: token.sightAngle } };
  token.sight.enabled ??= token.sight.range !== 0;
  return token;
}

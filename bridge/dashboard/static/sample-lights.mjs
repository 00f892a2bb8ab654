/** The sample table's lights, in the spellings of every Foundry. The service tells only of those that are lit. */

import { edited } from "./sample-edits.mjs";
import { find, newId, sample } from "./sample-link.mjs";
import { changed, isOnLevel, select, state } from "./state.mjs";

const TORCH = { bright: 20, dim: 40 }; // feet

/** @returns {Data[]} Those on the level that shows. */
export function sampleLights() {
  if (!state.isSample || state.scene?.id !== sample.scene._id) return [];
  const shows = (/** @type {Data} */ { levels }) => !Array.isArray(levels) || isOnLevel({ levels });
  return sample.scene.lights.filter(shows);
}

export const selectedLight = () => sampleLights().find((light) => light._id === state.lamp);

/** @param {string | null} id */
export function selectLight(id) {
  if (id) select(null);
  state.lamp = id;
  changed("lamp", "ground");
}

/**
 * Before v9 a light had no `config`, and until v12 darkness was a negative number.
 * @param {Data} light
 */
export function glowOf(light) {
  const stored = (/** @type {string} */ key) => light.config?.[key] ?? light[key];
  const [bright, dim, luminosity, angle] = ["bright", "dim", "luminosity", "angle"].map((key) => +stored(key) || 0);
  const negative = Boolean(stored("negative") ?? Math.min(bright, dim, luminosity) < 0);
  return { bright: Math.abs(bright), dim: Math.abs(dim), angle: angle || 360, negative };
}

/**
 * A torch, in the first space without one to the right of a point.
 * @param {Point} near
 * @param {Scene} scene
 */
export function addLight(near, { space, level, unitFeet }) {
  const y = Math.round(near[1]);
  let x = Math.round(near[0]);
  const others = [...sampleLights(), ...state.tokens.values()];
  while (others.some((other) => Math.hypot(other.x - x, other.y - y) < space * 0.7)) x += space;
  /** @type {Data} */
  const light = { _id: newId(), x, y, config: { bright: TORCH.bright / unitFeet, dim: TORCH.dim / unitFeet } };
  const floor = level && sample.scene.levels.find((/** @type {Data} */ each) => each._id === level);
  if (floor) Object.assign(light, { levels: [level], elevation: floor.elevation?.bottom ?? 0 });
  sample.scene.lights.push(light);
  changeLight(light._id, {});
  return light._id;
}

/**
 * @param {string} id
 * @param {Data} fields
 * @param {Partial<ReturnType<typeof glowOf>>} [glow]
 */
export function changeLight(id, fields, glow) {
  const light = find("light", id);
  if (!light) return;
  Object.assign(light, fields, glow && { config: { ...light.config, ...glowOf(light), ...glow } });
  edited({ kind: "light", id, data: light });
  changed("ground");
}

/** @param {string} id */
export function removeLight(id) {
  sample.scene.lights = sample.scene.lights.filter((/** @type {Data} */ light) => light._id !== id);
  edited({ kind: "light", id, data: null });
  selectLight(null);
}

// The fields of a token that Foundry, the game system or a module derives, and so are not in its stored data.

import { adapter } from "../../systems/index.mjs";
import { eyeLevel } from "./heights.mjs";

/**
 * v14 applies Active Effects to tokens. Sight is taken only where an effect has changed it: vision modules rewrite
 * the prepared range from senses that the sheet already tells more exactly.
 * @param {TokenDoc} token
 */
function afterEffects(token) {
  const { overrides } = /** @type {{overrides?: object}} */ (token);
  /** @param {string} field */
  const isChanged = (field) => !overrides || Object.keys(overrides).some((key) => key.split(".")[0] === field);
  const { bright, dim, angle, negative, priority, darkness } = token.light;
  const { sight, detectionModes, disposition } = token;
  return {
    disposition,
    light: { bright, dim, angle, negative, priority, darkness: { min: darkness?.min, max: darkness?.max } },
    // An unlimited range is Infinity here. JSON makes that null, as it is stored.
    ...(isChanged("sight") && { sight: { enabled: sight.enabled, range: sight.range, angle: sight.angle } }),
    ...(isChanged("detectionModes") && { detectionModes: foundry.utils.deepClone(detectionModes) }),
  };
}

/**
 * @param {TokenDoc} token
 * @returns {object}
 */
export function preparedFields(token) {
  return {
    ...(game.release.generation >= 14 && afterEffects(token)),
    ...eyeLevel(token),
    ...adapter().preparedToken?.(token),
  };
}

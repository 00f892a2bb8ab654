/** Fields that tokens and lights share. They show feet and compass bearings, and give what Foundry stores. */

import { NumberField } from "./fields.mjs";
import { state } from "./state.mjs";

export const MOST_FEET = 10_000;

/** @param {number} value */
export const tidy = (value) => Math.round(value * 100) / 100;
const unitFeet = () => state.scene?.unitFeet ?? 1;
/** Foundry's rotation 0 looks south. */
const opposite = (/** @type {number} */ degrees) => ((degrees + 180) % 360 + 360) % 360;

/**
 * @param {string} code
 * @param {(units: number) => void} apply
 */
export function reachField(code, apply) {
  const bounds = { min: 0, max: MOST_FEET, isFraction: true };
  return new NumberField(code, bounds, (feet) => apply(Number(feet) / unitFeet()));
}

/**
 * @param {NumberField} field
 * @param {unknown} units
 * @param {string} owner
 */
export const showReach = (field, units, owner) => field.show(tidy(Math.abs(Number(units) || 0) * unitFeet()), owner);

/**
 * @param {string} code
 * @param {(degrees: number) => void} apply
 */
export function coneField(code, apply) {
  return new NumberField(code, { min: 1, max: 360, isFraction: true }, (degrees) => apply(Number(degrees)));
}

/** @param {(rotation: number) => void} apply */
export function bearingField(apply) {
  const bounds = { min: 0, max: 360, isFraction: true };
  return new NumberField("sheet.facing", bounds, (bearing) => apply(opposite(Number(bearing))));
}

/**
 * @param {NumberField} field
 * @param {unknown} rotation
 * @param {string} owner
 */
export const showBearing = (field, rotation, owner) => field.show(tidy(opposite(Number(rotation) || 0)), owner);

/** @type {Record<string, number>} */
const FEET_PER_UNIT = { ft: 1, mi: 5_280, m: 10 / 3, km: 10_000 / 3 };

/**
 * @param {unknown} distance
 * @param {string} [units]  dnd5e's.
 */
export function feet(distance, units) {
  return Math.round((Number(distance) || 0) * (FEET_PER_UNIT[units ?? ""] ?? 1) * 10) / 10;
}

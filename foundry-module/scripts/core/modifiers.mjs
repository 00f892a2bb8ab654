/** What a `stats` flag adds to a d20. It needs nothing of Foundry, since the dashboard loads it too. */

/**
 * @param {object | undefined} stats
 * @param {string} check
 */
export function modifierOf(stats, check) {
  /** @param {string} key */
  const stat = (key) => {
    const value = /** @type {Record<string, unknown> | undefined} */ (stats)?.[key];
    return Number.isFinite(value) ? Number(value) : undefined;
  };
  const [wis, dc] = [stat("wis") ?? 0, stat("perceptionDc")];
  if (check === "stealth") return stat("stealth") ?? 0;
  if (check !== "perception") return check === "animal-handling" ? wis : 0;
  if (dc !== undefined) return dc - 10;
  return wis + Math.floor((stat("proficiency") ?? 2) * (stat("perceptionProficiency") ?? 0));
}

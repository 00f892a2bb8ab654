// Reads what the service has written ahead for rolls. Pre-roll hooks cannot wait for an answer.

import { flagOf, sneakOf } from "../core/flags.mjs";
import { areAllies } from "../core/sides.mjs";

/**
 * @param {TokenDoc} token
 * @returns {{minimumDie?: number, minimumTotal?: number, mode?: string}}
 */
export function perceptionHint(token) {
  const hint = flagOf(token, "vigilance") ? flagOf(token, "hints")?.perception : undefined;
  /** @param {number | undefined} value */
  const number = (value) => (Number.isFinite(value) ? value : undefined);
  return { minimumDie: number(hint?.minimumDie), minimumTotal: number(hint?.minimumTotal), mode: hint?.mode };
}

/**
 * @param {TokenDoc} token
 * @param {"attacking" | "attacked"} role
 * @param {TokenDoc} other
 * @returns {string[]}
 */
function tagsOf(token, role, other) {
  const hints = flagOf(token, "hints");
  const sneak = sneakOf(token);
  if (!sneak || hints?.sneak !== sneak.id || areAllies(token, other)) return [];
  const tags = hints[role]?.by?.[other.id] ?? hints[role]?.default;
  return Array.isArray(tags) ? tags : [];
}

/**
 * One roll serves all the targets, so it gets only the tags that hold for every one of them.
 * @param {TokenDoc} attacker
 * @param {TokenDoc[]} targets
 */
export function attackModes(attacker, targets) {
  const [first = [], ...rest] = targets
    .map((target) => [...tagsOf(attacker, "attacking", target), ...tagsOf(target, "attacked", attacker)]);
  return first.filter((tag) => rest.every((tags) => tags.includes(tag)));
}

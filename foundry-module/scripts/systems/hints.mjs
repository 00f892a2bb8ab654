// Reads what the service has written ahead for rolls. Pre-roll hooks cannot wait for an answer.

import { flagOf, sneakOf } from "../core/flags.mjs";
import { isEnabled } from "../core/settings.mjs";
import { areAllies } from "../core/sides.mjs";

/**
 * @param {TokenDoc} token
 * @param {"attack" | "perception"} roll
 * @returns {string[]}  The tags that its features give every such roll.
 */
function ownTags(token, roll) {
  const tags = isEnabled() && flagOf(token, "hints")?.always?.[roll];
  return Array.isArray(tags) ? tags : [];
}

/**
 * @param {TokenDoc} token
 * @returns {{minimumDie?: number, minimumTotal?: number, modes: (string | undefined)[]}}
 */
export function perceptionHint(token) {
  const hint = flagOf(token, "vigilance") ? flagOf(token, "hints")?.perception : undefined;
  /** @param {number | undefined} value */
  const number = (value) => (Number.isFinite(value) ? value : undefined);
  const modes = [hint?.mode, ...ownTags(token, "perception")];
  return { minimumDie: number(hint?.minimumDie), minimumTotal: number(hint?.minimumTotal), modes };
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
  // A token that the GM has hidden takes no part, so it must not pass for one that fails to see.
  const applies = sneak ? hints?.sneak === sneak.id : hints?.sneak === undefined && isEnabled() && !other.hidden;
  if (!hints || !applies || areAllies(token, other)) return [];
  const tags = hints[role]?.by?.[other.id] ?? hints[role]?.default;
  return Array.isArray(tags) ? tags : [];
}

/**
 * One roll serves all the targets, so it gets only the tags that hold for every one of them.
 * @param {TokenDoc} attacker
 * @param {TokenDoc[]} targets
 */
export function attackModes(attacker, targets) {
  const own = ownTags(attacker, "attack");
  const [first = [], ...rest] = targets.map((target) => [
    ...tagsOf(attacker, "attacking", target),
    ...own.includes("ignores-unseen") ? [] : tagsOf(target, "attacked", attacker),
  ]);
  return [...first.filter((tag) => rest.every((tags) => tags.includes(tag))), ...own];
}

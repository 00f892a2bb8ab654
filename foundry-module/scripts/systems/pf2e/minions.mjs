// pf2e keeps familiars, companions, summons and eidolons out of the tracker: they act on their master's turn.

import { areAllies } from "../../core/sides.mjs";
import { playersOf } from "../../core/tokens.mjs";
import { asPf2e } from "./sheet.mjs";

const TRAITS = ["minion", "eidolon"];

/**
 * Only a familiar's sheet names its master. Otherwise it is its player's combatant, or for the GM's an ally.
 * @param {TokenDoc} token
 * @param {TokenDoc[]} combatants
 */
export function masterOf(token, combatants) {
  const actor = asPf2e(token.actor);
  if (!actor?.system.traits?.value?.some((trait) => TRAITS.includes(trait))) return undefined;
  const players = playersOf(token);
  /** @param {TokenDoc} other */
  const isRunAlike = (other) => (players.length
    ? playersOf(other).some((player) => players.includes(player))
    : areAllies(token, other));
  const named = actor.system.master?.id;
  return combatants.find(({ actorId }) => !!named && actorId === named) ?? combatants.find(isRunAlike);
}

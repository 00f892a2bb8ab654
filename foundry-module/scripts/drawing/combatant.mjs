// Other modules' trackers ask `combatant.visible`, and then draw its name and picture. The name cannot be masked on the
// document, since dnd5e sorts the turns by it. So only those whom this user may name are `visible`.

import { guarded, safeViewOf } from "./guard.mjs";
import { mayKnowName } from "./view.mjs";

let isAskingOthers = false;

/**
 * Judged from documents, since the combat's scene may not be on screen. The GM runs the combat, and keeps every row.
 * @param {Combatant | undefined} combatant
 * @returns {"named" | "anonymous" | "none"}
 */
export function rowOf(combatant) {
  const token = combatant?.token;
  const view = token && !game.user.isGM ? safeViewOf(token) : null;
  if (!token || !view || view.state === "observed") return "named";
  if (view.state === "unnoticed") return "none";
  return guarded(() => mayKnowName(token)) ? "named" : "anonymous";
}

/**
 * What Foundry and the other modules say, without us.
 * @param {Combatant} combatant
 */
export function isOtherwiseVisible(combatant) {
  isAskingOthers = true;
  try {
    return combatant.visible;
  } finally {
    isAskingOthers = false;
  }
}

/** @param {typeof Combatant} Base */
export function extendCombatant(Base) {
  return class StealthCombatant extends Base {
    /**
     * @override
     * @returns {boolean}
     */
    get visible() {
      return (isAskingOthers || rowOf(this) === "named") && super.visible;
    }
  };
}

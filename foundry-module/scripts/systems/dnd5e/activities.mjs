// What using a dnd5e activity amounts to.

const HARMFUL = ["save", "damage"];
const ACTIONS = ["action", "bonus", "reaction"];

/** @typedef {Omit<Dnd5e.Activity, "actor">} Activity */

/**
 * Moving Hunter's Mark, or a spell's lingering damage: it spends no slot, where the spell's casting does.
 * @param {Activity} activity
 */
export function isFollowUp({ item, consumption }) {
  return item?.type === "spell" && consumption?.spellSlot === false
    && !!item.system?.activities?.some((other) => other.consumption?.spellSlot !== false);
}

/**
 * Whether it deals damage or forces a save, with no attack roll. What a spell goes on doing by itself is nobody's act.
 * @param {Activity} activity
 */
export function isHarmful(activity) {
  const isAct = !isFollowUp(activity) || ACTIONS.includes(activity.activation?.type ?? "");
  return isAct && HARMFUL.includes(activity.type);
}

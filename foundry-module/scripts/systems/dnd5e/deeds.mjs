// Notes the attacks, spells and work of dnd5e's creatures, for the rules to judge.

import { recordDeed } from "../../core/deeds.mjs";
import { reportError } from "../../core/errors.mjs";
import { actingToken, targetedTokens } from "../../core/tokens.mjs";
import { isFollowUp, isHarmful } from "./activities.mjs";
import { identifiersOf } from "./features.mjs";
import { asDnd5e } from "./sheet.mjs";

/** @type {WeakSet<Actor>}  Those who have paid for Subtle Spell, and have yet to cast. */
const subtle = new WeakSet();

/**
 * @param {Actor | null | undefined} actor
 * @param {Stealth.Deed} deed
 */
function note(actor, deed) {
  recordDeed(actingToken(actor), deed).catch(reportError);
}

/**
 * An `[[/attack]]` link has no activity, and rolls for whoever would speak in chat.
 * @param {Dnd5e.Activity | null} [activity]
 */
export function attackerBy(activity) {
  return activity ? activity.actor : ChatMessage.getSpeakerActor(ChatMessage.getSpeaker());
}

/**
 * Whether an activity is a casting with a verbal component. It uses up a Subtle Spell.
 * @param {Dnd5e.Activity} activity
 */
function speaks(activity) {
  const { actor, item } = activity;
  if (!actor || item?.type !== "spell" || isFollowUp(activity) || subtle.delete(actor)) return false;
  return item.system?.properties?.has("vocal") ?? false;
}

/**
 * With no target, only a natural 1 is known to miss.
 * @param {Dnd5e.D20Roll} roll
 * @param {TokenDoc[]} targets
 */
function misses({ total, isCritical, isFumble }, targets) {
  const beats = targets.map(({ actor }) => total >= ((actor && asDnd5e(actor).system.attributes?.ac?.value) ?? 0));
  return Boolean(isFumble) || (!isCritical && beats.length > 0 && !beats.includes(true));
}

/** @type {Hooks.Function<"dnd5e.rollAttack">} */
function afterAttack([roll], { subject }) {
  const targets = targetedTokens();
  const ranged = subject?.getActionType?.(roll.options.attackMode) === "rwak";
  const attacker = attackerBy(subject);
  note(attacker, { kind: "attack", targets: targets.map(({ id }) => id), ranged, missed: misses(roll, targets) });
  if (subject && speaks(subject)) note(attacker, { kind: "spell", verbal: true });
}

/** @type {Hooks.Function<"dnd5e.postUseActivity">} */
function afterActivity(activity) {
  const { actor, item, type } = activity;
  // An attack counts at its roll, which still has the hider's advantage.
  if (!actor || !item || type === "attack") return;
  if (identifiersOf(item).includes("subtle-spell")) subtle.add(actor);
  if (isHarmful(activity)) note(actor, { kind: "attack", targets: targetedTokens().map(({ id }) => id) });
  if (item.type === "spell") note(actor, { kind: "spell", verbal: speaks(activity) });
}

export function watchDeeds() {
  Hooks.on("dnd5e.rollAttack", afterAttack);
  Hooks.on("dnd5e.postUseActivity", afterActivity);
  Hooks.on("dnd5e.rollToolCheck", (_rolls, { subject }) => note(subject, { kind: "tool" }));
}

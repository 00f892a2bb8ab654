// The overview as far as the flags hold it, for when no service answers: states and pins, with no margins or reasons.

import { namesOf } from "../../actions/order.mjs";
import { verdictOf } from "../../core/seen-by.mjs";
import { findersOf, isOnItsSide, isSneaking, pinOf, statesOn } from "../../core/states.mjs";
import { say } from "../../core/wording.mjs";
import { describeSheet } from "../../link/report/documents.mjs";
import { byName } from "./view.mjs";

/** @param {TokenDoc} token */
function isNeutral({ disposition }) {
  return disposition === CONST.TOKEN_DISPOSITIONS.NEUTRAL;
}

/**
 * @param {TokenDoc} sneak
 * @param {TokenDoc[]} tokens
 * @returns {Stealth.SneakReport}
 */
function reportOn(sneak, tokens) {
  const [stateOf, everyFinder] = [statesOn(sneak), findersOf(sneak)];
  const finders = isNeutral(sneak) ? [] : everyFinder.filter((finder) => !isNeutral(finder));
  const count = everyFinder.length - finders.length;
  const rows = tokens.filter((other) => !isOnItsSide(other, sneak))
    .filter((other) => stateOf(other) !== "unnoticed" || pinOf(other, sneak))
    .map((other) => ({ observer: other.id, state: stateOf(other) ?? "unnoticed" }));
  const unfound = say(verdictOf(sneak) ? "panel.summary.unfound" : "panel.summary.unjudged");
  const summary = finders.length ? say("panel.summary.found", { names: namesOf(finders) }) : unfound;
  const onlookers = count ? [say("panel.summary.onlookers", { count })] : [];
  return { id: sneak.id, found: finders.length > 0, summary: [summary, ...onlookers], rows };
}

/**
 * @param {SceneDoc} scene
 * @returns {Stealth.Overview}
 */
export function overviewFromFlags(scene) {
  const tokens = scene.tokens.filter((token) => !token.hidden).sort(byName);
  const npcs = tokens.filter((token) => !token.actor?.hasPlayerOwner && !describeSheet(token)?.object);
  return {
    sneaks: tokens.filter(isSneaking).map((sneak) => reportOn(sneak, tokens)),
    npcs: npcs.map(({ id }) => ({ id, facts: [] })),
    awaiting: [],
  };
}

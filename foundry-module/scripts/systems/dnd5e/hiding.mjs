// dnd5e's Hiding status, which Cunning Action and Nimble Escape apply, is only an icon. So a Hide is offered.

import { whisperToSelf } from "../../core/cards.mjs";
import { reportError } from "../../core/errors.mjs";
import { sneakOf } from "../../core/flags.mjs";
import { actingToken } from "../../core/tokens.mjs";
import { say } from "../../core/wording.mjs";

/**
 * @param {ActiveEffect} effect
 * @param {string} userId
 */
function offerHide({ statuses, active, target }, userId) {
  if (userId !== game.user.id || !active || !statuses.has("hiding") || target?.documentName !== "Actor") return;
  const token = actingToken(/** @type {Actor} */ (target));
  if (!token || sneakOf(token)) return;
  whisperToSelf({
    scene: token.parent?.id,
    lines: [say("module.hidingStatus.ask", { name: token.name })],
    buttons: [{ label: say("module.hidingStatus.hide"), action: "hide", tokens: [token.id], args: {} }],
  }).catch(reportError);
}

export function watchHidingStatus() {
  Hooks.on("createActiveEffect", (effect, _options, userId) => offerHide(effect, userId));
  // An effect that is applied again is only switched on, and given a new start.
  Hooks.on("updateActiveEffect", (effect, changed, _options, userId) => {
    if (["disabled", "duration", "start"].some((key) => key in changed)) offerHide(effect, userId);
  });
}

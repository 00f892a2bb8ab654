// Keeps the rolls of a sneaking NPC, and so its name, out of the players' chat.

import { adapter } from "./adapters/index.mjs";
import { stateFor } from "./drawing/verdict.mjs";
import { sneakOf } from "./flags.mjs";
import { isEnabled } from "./settings.mjs";
import { gmIds } from "./socket.mjs";
import { playersOf, tokenOf } from "./tokens.mjs";

/**
 * Public chat reaches every player, so one who has found the token is not enough.
 * @param {TokenDocument} token
 */
function isSecret(token) {
  if (!sneakOf(token) || playersOf(token).length) return false;
  const theirs = token.parent?.tokens.filter((other) => playersOf(other).length > 0) ?? [];
  return !theirs.length || theirs.some((observer) => stateFor(observer, token) !== "observed");
}

/**
 * For the `preCreateChatMessage` hook.
 * @param {ChatMessage} message
 */
export function whisperSecretRoll(message) {
  if (!isEnabled() || !message.rolls.length || message.whisper.length || adapter().isAttack?.(message)) return;
  const { scene, token: id, actor } = message.speaker;
  const token = game.scenes.get(scene ?? "")?.tokens.get(id ?? "") ?? tokenOf(game.actors.get(actor ?? ""));
  if (token && isSecret(token)) message.updateSource({ whisper: gmIds() });
}

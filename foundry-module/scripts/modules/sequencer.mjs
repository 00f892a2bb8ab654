// Sequencer plays every effect on every screen. Most never ask whether their token is seen, and the rest ask only when
// vision is refreshed. It switches `renderable` itself, and leaves `visible` alone.

import { isFound } from "../core/seen-by.mjs";
import { guarded, isConcealed, safeViewOf } from "../drawing/guard.mjs";
import { tokenAt } from "./uuids.mjs";

/** @type {WeakSet<Modules.SequencerEffect>} */
const hiddenByUs = new WeakSet();

/** @param {Modules.SequencerEnd} end  The effect's own `source` and `target` would cache a wrong answer this early. */
function tokenAtEnd(end) {
  return tokenAt(end && typeof end === "object" ? end.uuid : end);
}

/**
 * An effect may have the shape of the token that it plays on. One aimed at a marker tells nothing new.
 * @param {Modules.SequencerEffect} effect
 */
function givesAway({ data }) {
  const [source, target] = [data.source, data.target].map(tokenAtEnd);
  const aim = target && safeViewOf(target);
  return Boolean((source && isConcealed(source)) || (aim && !isFound(aim.state)));
}

/**
 * @param {Modules.SequencerEffect} effect
 * @returns {boolean}  Whether it has come back.
 */
function follow(effect) {
  if (guarded(() => givesAway(effect)) ?? true) {
    if (effect.visible) hiddenByUs.add(effect);
    effect.visible = false;
    return false;
  }
  if (!hiddenByUs.delete(effect)) return false;
  effect.visible = true;
  return true;
}

function followAll() {
  const returned = globalThis.Sequencer?.EffectManager.effects.filter(follow);
  // Sequencer may have switched them off too, meanwhile.
  if (returned?.length) canvas.perception?.update({ refreshVision: true });
}

/** @type {import("./index.mjs").OtherModule} */
export const sequencer = {
  id: "sequencer",

  listen() {
    Hooks.on("createSequencerEffect", follow);
    Hooks.on("stealth-bridge.redrawn", followAll);
  },
};

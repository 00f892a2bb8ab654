import { say } from "../core/wording.mjs";

/** Modules that also decide, for each observer, whether a token is hidden. */
const RIVALS = ["stealthy", "perceptive", "pf2e-visioner", "pf2e-perception", "pf2e-avoid-notice"];

export function rivalLines() {
  return game.modules.filter(({ id, active }) => active && RIVALS.includes(id))
    .map(({ id, title }) => say("setup.rival", { name: title || id }));
}

// What is done for other modules, and only while they are active. docs/gm/other-modules.md lists the versions read.

import { autoanimations } from "./autoanimations.mjs";
import { diceSoNice } from "./dice-so-nice.mjs";
import { midiQol } from "./midi-qol.mjs";
import { monksTokenbar } from "./monks-tokenbar.mjs";
import { patrol } from "./patrol.mjs";
import { sequencer } from "./sequencer.mjs";

/**
 * @typedef {object} OtherModule
 * @property {string} id
 * @property {() => void} [listen]  Called at `init`.
 * @property {(setting: (key: string) => unknown) => boolean} [canLeak]  Whether, with its present settings, it can
 *   still give a secret away. The phrase `modules.<id>` says how, and what to change.
 */

/** @returns {OtherModule[]} */
export function activeModules() {
  return [autoanimations, diceSoNice, midiQol, monksTokenbar, patrol, sequencer]
    .filter(({ id }) => game.modules.get(id)?.active);
}

export function listenToModules() {
  for (const { listen } of activeModules()) listen?.();
}

// Tells the GM of the modules that can still give a secret away.

import { whisperToSelf } from "../core/cards.mjs";
import { reportError } from "../core/errors.mjs";
import { MODULE_ID } from "../core/flags.mjs";
import { isEnabled } from "../core/settings.mjs";
import { say } from "../core/wording.mjs";
import { activeModules } from "./index.mjs";

let telling = Promise.resolve();

/**
 * @param {string} id
 * @param {string} key
 * @returns {unknown}  Undefined if this version of the module has no such setting.
 */
function settingOf(id, key) {
  const settings = /** @type {Modules.Settings} */ (/** @type {unknown} */ (game.settings));
  return settings.settings.has(`${id}.${key}`) ? settings.get(id, key) : undefined;
}

function leakingIds() {
  return activeModules().filter(({ id, canLeak }) => canLeak?.((key) => settingOf(id, key))).map(({ id }) => id);
}

/** @param {string} id */
function lineFor(id) {
  return say("modules.caution", { name: game.modules.get(id)?.title || id, how: say(`modules.${id}`) });
}

export function cautionLines() {
  return leakingIds().map(lineFor);
}

async function tellWhatIsNew() {
  const told = game.settings.get(MODULE_ID, "cautionsTold");
  const fresh = leakingIds().filter((id) => !told.includes(id));
  if (!fresh.length || !isEnabled()) return;
  await whisperToSelf({ lines: fresh.map(lineFor) });
  await game.settings.set(MODULE_ID, "cautionsTold", [...told, ...fresh]);
}

/** A settings form saves several at once, and each look must know what the one before has told. */
function look() {
  telling = telling.then(tellWhatIsNew).catch(reportError);
}

export function registerCautions() {
  game.settings.register(MODULE_ID, "cautionsTold", { scope: "user", config: false, type: Array, default: [] });
  Hooks.once("ready", () => {
    if (!game.user.isGM || !activeModules().some(({ canLeak }) => canLeak)) return;
    look();
    Hooks.on("createSetting", look);
    Hooks.on("updateSetting", look);
  });
}

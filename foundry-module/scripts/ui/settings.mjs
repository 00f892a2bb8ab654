import { MODULE_ID } from "../core/flags.mjs";
import { RULE_SETS } from "../core/rule-set.mjs";
import { forgetSettings, isEnabled } from "../core/settings.mjs";
import { DEFAULT_URL } from "../link/pairing.mjs";
import { rulingsMenu } from "./rulings.mjs";

/**
 * @param {() => unknown} announce
 * @returns {() => void}  A setting's `onChange`.
 */
function afresh(announce) {
  return () => {
    forgetSettings();
    announce();
  };
}

export function registerSettings() {
  const onChange = afresh(() => Hooks.callAll("stealth-bridge.settingsChanged"));
  const names = ["auto", ...Object.keys(RULE_SETS)];
  game.settings.register(MODULE_ID, "rules", {
    name: "STEALTH.module.setting.rules.name",
    hint: "STEALTH.module.setting.rules.hint",
    scope: "world", config: true, type: String, default: "auto", onChange,
    choices: Object.fromEntries(names.map((name) => [name, `STEALTH.module.ruleSet.${name}`])),
  });
  game.settings.register(MODULE_ID, "serviceUrl", {
    name: "STEALTH.module.setting.serviceUrl.name",
    hint: "STEALTH.module.setting.serviceUrl.hint",
    scope: "client", config: true, type: String, default: DEFAULT_URL, onChange,
  });
  // There is no user to ask during `init`.
  Hooks.once("ready", () => {
    const address = game.settings.settings.get(`${MODULE_ID}.serviceUrl`);
    if (address) address.config = game.user.isGM;
  });
  game.settings.registerMenu(MODULE_ID, "rulingsMenu", {
    name: "STEALTH.module.setting.rulings.name",
    label: "STEALTH.module.setting.rulings.name",
    hint: "STEALTH.module.setting.rulings.hint",
    icon: "fa-solid fa-scale-balanced", type: rulingsMenu(), restricted: true,
  });
  game.settings.register(MODULE_ID, "rulings", { scope: "world", config: false, type: Object, default: {}, onChange });
  game.settings.register(MODULE_ID, "enabled", {
    scope: "world", config: false, type: Boolean, default: true,
    onChange: afresh(() => Hooks.callAll("stealth-bridge.switched", isEnabled())),
  });
  game.settings.register(MODULE_ID, "lease", {
    scope: "world", config: false, type: Object, default: {},
    onChange: afresh(() => Hooks.callAll("stealth-bridge.leaseChanged")),
  });
  // Every other scope is stored in the world, where players can read it.
  game.settings.register(MODULE_ID, "pairings", { scope: "client", config: false, type: Object, default: {} });
  // A setting that is deleted goes back to its default with no `onChange`.
  Hooks.on("deleteSetting", forgetSettings);
}

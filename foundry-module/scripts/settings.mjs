import { MODULE_ID } from "./flags.mjs";

/** False while the GM has switched the module off with `/stealth off`. */
export function isEnabled() {
  return game.settings.get(MODULE_ID, "enabled") !== false;
}

export function registerSettings() {
  game.settings.register(MODULE_ID, "enabled", {
    scope: "world", config: false, type: Boolean, default: true,
    onChange: () => Hooks.callAll("stealth-bridge.switched", isEnabled()),
  });
}

import { MODULE_ID } from "../flags.mjs";

/** False while the GM has switched players' maps off. */
export function playersHaveMaps() {
  return game.settings.get(MODULE_ID, "playerMaps") !== false;
}

/** @param {() => void} onChange */
export function registerMapSetting(onChange) {
  game.settings.register(MODULE_ID, "playerMaps", {
    name: "STEALTH.map.setting.name",
    hint: "STEALTH.map.setting.hint",
    scope: "world", config: true, type: Boolean, default: true, onChange,
  });
}

import { drawHudButtons, refreshHud } from "./hud.mjs";
import { addSceneTools, refreshSceneTools } from "./scene-tools.mjs";
import { addStealthFields, SHEETS } from "./sheets.mjs";

/** @import { Sheet } from "./sheets.mjs" */

/** Adds our buttons to the token HUD and the scene controls, and our fields to the sheets. Call it at `init`. */
export function registerControls() {
  Hooks.on("renderTokenHUD", drawHudButtons);
  Hooks.on("updateToken", (token) => refreshHud(token));
  Hooks.on("stealth-bridge.switched", () => refreshHud());
  Hooks.on("getSceneControlButtons", addSceneTools);
  Hooks.on("stealth-bridge.switched", refreshSceneTools);
  for (const [name, layout] of Object.entries(SHEETS)) {
    Hooks.on(/** @type {any} */ (`render${name}`), (/** @type {Sheet} */ sheet, /** @type {HTMLElement} */ form) => {
      // v14's palettes extend these sheets, and write each change to all that is selected or drawn next.
      if (!form.classList.contains("placeable-palette")) addStealthFields(sheet, form, layout);
    });
  }
}

// Our buttons among Foundry's Token tools. In a group of their own, opening it would drop the selection.

import { perform } from "../../actions/perform.mjs";
import { reportError } from "../../core/errors.mjs";
import { MODULE_ID } from "../../core/flags.mjs";
import { isEnabled } from "../../core/settings.mjs";
import { chosenTokens } from "../../core/tokens.mjs";
import { openPanel } from "../panel/index.mjs";

/**
 * @typedef {object} Tool
 * @property {string} name  `controls.tool.<name>` is its label.
 * @property {string} icon  Font Awesome's classes.
 * @property {boolean} gm  Players do not get it.
 * @property {() => Promise<unknown>} run
 */

/** @type {Tool[]} */
const TOOLS = [
  { name: "panel", icon: "fa-solid fa-user-secret", gm: true, run: openPanel },
  { name: "noise", icon: "fa-solid fa-bell", gm: true, run: () => perform("noise", { tokens: chosenTokens() }) },
  { name: "throw", icon: "fa-solid fa-baseball", gm: false, run: () => perform("throw", { tokens: chosenTokens() }) },
  { name: "patrol", icon: "fa-solid fa-route", gm: true, run: () => perform("patrol") },
  {
    name: "clues", icon: "fa-solid fa-magnifying-glass", gm: true,
    run: () => perform("clues", { tokens: chosenTokens() }),
  },
];

/**
 * For the `getSceneControlButtons` hook.
 * @param {Record<string, foundry.applications.ui.SceneControls.Control>} controls
 */
export function addSceneTools({ tokens }) {
  if (!tokens || !isEnabled()) return;
  for (const { name, icon, run } of TOOLS.filter(({ gm }) => !gm || game.user.isGM)) {
    const id = `${MODULE_ID}-${name}`;
    tokens.tools[id] = {
      name: id, title: `STEALTH.controls.tool.${name}`, icon, order: Object.keys(tokens.tools).length, button: true,
      onChange: () => void run().catch(reportError),
    };
  }
}

export function refreshSceneTools() {
  ui.controls?.render({ reset: true }).catch(reportError);
}

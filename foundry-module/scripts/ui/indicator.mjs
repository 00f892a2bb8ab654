import { MODULE_ID } from "../core/flags.mjs";
import { element } from "../core/html.mjs";
import { text } from "../core/wording.mjs";

const ID = `${MODULE_ID}-indicator`;

const ICONS = {
  leading: "fa-link",
  standby: "fa-pause",
  down: "fa-triangle-exclamation",
  unpaired: "fa-link-slash",
  off: "fa-power-off",
};

/**
 * Shows the link's state above the list of players, in words and with an icon. A click opens the set-up window.
 * @param {keyof typeof ICONS} state
 */
export function showIndicator(state) {
  const indicator = document.getElementById(ID) ?? element("div", { id: ID, role: "status" });
  if (indicator.dataset.state === state) return;
  indicator.dataset.state = state;
  indicator.title = text(`module.state.${state}.hint`);
  const button = element("button", { type: "button" }, [
    element("i", { class: `fa-solid ${ICONS[state]}`, "aria-hidden": "true" }),
    text(`module.state.${state}.name`),
  ]);
  button.addEventListener("click", () => Hooks.callAll("stealth-bridge.setupWanted"));
  indicator.replaceChildren(button);
  Hooks.callAll("stealth-bridge.indicatorChanged");
  if (indicator.isConnected) return;
  const players = document.getElementById("players");
  if (players) players.before(indicator);
  else document.body.append(indicator);
}

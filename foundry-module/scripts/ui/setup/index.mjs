import { reportError } from "../../core/errors.mjs";
import { MODULE_ID } from "../../core/flags.mjs";
import { leaseHolder } from "../../core/lease.mjs";
import { isEnabled } from "../../core/settings.mjs";
import { storedPairing } from "../../link/pairing.mjs";
import { StealthSetup } from "./window.mjs";

/** @type {StealthSetup | undefined} */
let setup;

export function openSetup() {
  setup ??= new StealthSetup();
  setup.render({ force: true }).catch(reportError);
}

/** A second GM is spared it while the first one's service runs the world. */
function isFirstLoad() {
  const isRunByOther = (leaseHolder()?.user ?? game.user) !== game.user;
  return isEnabled() && !storedPairing() && !isRunByOther && !game.settings.get(MODULE_ID, "setupDismissed");
}

export function registerSetup() {
  game.settings.register(MODULE_ID, "setupDismissed", {
    scope: "client", config: false, type: Boolean, default: false,
  });
  Hooks.on("stealth-bridge.setupWanted", openSetup);
  Hooks.on("stealth-bridge.indicatorChanged", () => setup?.refresh());
  Hooks.on("stealth-bridge.leaseChanged", () => setup?.refresh());
  Hooks.once("ready", () => void (game.user.isGM && isFirstLoad() && openSetup()));
}

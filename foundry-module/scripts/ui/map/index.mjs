// `/stealth map`: keeps a heat map of the selected token on this user's canvas.

import { pickPlace, stopPicking as stopAnyPicking } from "../../actions/picking.mjs";
import { askService } from "../../actions/relay.mjs";
import { MODULE_ID } from "../../core/flags.mjs";
import { isEnabled, playersHaveMaps } from "../../core/settings.mjs";
import { chosenTokens } from "../../core/tokens.mjs";
import { notify, say } from "../../core/wording.mjs";
import { onAnyChangeOnScreen } from "../live/changes.mjs";
import { Refresher } from "../live/refresher.mjs";
import { removeLegend, showLegend } from "./legend.mjs";
import { drawOverlay, removeOverlay } from "./overlay.mjs";

/** @import { HeatMap } from "./tiles.mjs" */

/**
 * @typedef {object} Showing  Replaced whole when the token changes, which is how a late answer is told apart.
 * @property {TokenDoc} [token]
 * @property {{x: number, y: number}} [to]
 * @property {HeatMap} [map]
 * @property {Stealth.Line[]} notes
 */

const PAUSE_MS = 400;
const RETRY_MS = 3000;

/** @type {Showing | null} Null while the map is closed. */
let showing = null;
let isPicking = false;
const refresher = new Refresher(refresh);

export function registerMap() {
  game.settings.register(MODULE_ID, "playerMaps", {
    name: "STEALTH.map.setting.name",
    hint: "STEALTH.map.setting.hint",
    scope: "world", config: true, type: Boolean, default: true,
    onChange: () => Hooks.callAll("stealth-bridge.mapsSwitched"),
  });
  Hooks.on("stealth-bridge.switched", closeIfBarred);
  Hooks.on("stealth-bridge.mapsSwitched", closeIfBarred);
  Hooks.on("canvasTearDown", close);
  // Selecting another token first releases this one.
  Hooks.on("controlToken", () => queueMicrotask(followSelection));
  Hooks.on("deleteToken", (token) => token === showing?.token && show(undefined));
  onAnyChangeOnScreen(refreshSoon);
}

/** Why this user may have no map, if so. */
function bar() {
  if (!isEnabled()) return "map.switchedOff";
  return game.user.isGM || playersHaveMaps() ? null : "map.barred";
}

export function toggleMap() {
  if (showing) return close();
  const [token] = chosenTokens();
  const refusal = bar() ?? (token && canvas.ready ? null : "module.refused.noToken");
  return refusal ? notify("warn", refusal) : show(token);
}

function closeIfBarred() {
  const refusal = showing && bar();
  if (!refusal) return;
  close();
  notify("info", refusal);
}

/** With nothing selected the map stays, so that the GM can move a guard's lamp or door and watch it change. */
function followSelection() {
  const [token] = showing ? chosenTokens() : [];
  if (token && token !== showing?.token) show(token);
}

/** @param {TokenDoc | undefined} token */
function show(token) {
  removeOverlay();
  stopPicking();
  showing = { token, notes: [say(token ? "map.working" : "module.refused.noToken")] };
  drawLegend();
  refreshSoon(0);
}

function close() {
  showing = null;
  removeOverlay();
  stopPicking();
  removeLegend();
}

function refreshSoon(delay = PAUSE_MS) {
  if (showing) refresher.refreshIn(delay);
}

async function refresh() {
  const asked = showing, { token, to } = asked ?? {};
  if (!asked || !token?.parent) return;
  const args = to ? { to: [to.x, to.y, 0, null] } : {};
  const answer = await askService("heat", { scene: token.parent, tokens: [token], targets: [], args });
  const isBusy = answer.lines?.[0]?.code === "map.busy";
  if (asked === showing && to === asked.to && !isBusy) take(asked, answer);
  if (isBusy) refreshSoon();
  else if (!answer.ok) refreshSoon(RETRY_MS);
}

/**
 * An answer that changes nothing redraws nothing: a flicker would tell a player that something unseen has moved.
 * @param {Showing} asked
 * @param {{data?: unknown, lines?: Stealth.Line[]}} answer
 */
function take(asked, { data, lines: notes = [] }) {
  const map = /** @type {HeatMap | undefined} */ (data);
  if (JSON.stringify([map, notes]) === JSON.stringify([asked.map, asked.notes])) return;
  Object.assign(asked, { map, notes });
  if (map) drawOverlay(map);
  else removeOverlay();
  drawLegend();
}

/** @param {{x: number, y: number}} [to] */
function routeTo(to) {
  if (showing) showing.to = to;
  stopPicking();
  drawLegend();
  refreshSoon(0);
}

async function pick() {
  const picked = pickPlace();
  isPicking = true;
  drawLegend();
  const to = await picked;
  isPicking = false;
  if (to) routeTo(to);
  else drawLegend();
}

/** Only the map's own. */
function stopPicking() {
  if (isPicking) stopAnyPicking();
  isPicking = false;
}

function drawLegend() {
  if (!showing) return;
  const { token, map, notes, to } = showing;
  const buttons = {
    ...(map && !isPicking && { pick }),
    ...((to || isPicking) && { clear: () => routeTo() }),
    close,
  };
  showLegend({ token, map, notes: isPicking ? [say("map.picking")] : notes, buttons });
}

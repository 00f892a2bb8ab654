// Keeps a gauge on a player's screen while their character sneaks.

import { askService } from "../../actions/relay.mjs";
import { sneakOf } from "../../core/flags.mjs";
import { isEnabled, playersHaveMaps } from "../../core/settings.mjs";
import { chosenTokens } from "../../core/tokens.mjs";
import { onAnyChangeOnScreen } from "../live/changes.mjs";
import { Refresher } from "../live/refresher.mjs";
import { onDrag } from "./dragging.mjs";
import { removeFace, showFace } from "./face.mjs";
import { drawMarks } from "./marks.mjs";

/** @import { Waypoint } from "./dragging.mjs" */
/** @import { Gauge } from "./symbols.mjs" */

/**
 * @typedef {object} Showing  Replaced whole when the token changes, which is how a late answer is told apart.
 * @property {TokenDoc} token
 * @property {Waypoint[]} path  Empty unless it is being dragged.
 * @property {Gauge} [gauge]
 * @property {boolean} isStale
 */

const AFTER_OWN_ACT_MS = 60, AFTER_ANY_CHANGE_MS = 500, LATE_MS = 2000, RETRY_MS = 3000;

/** @type {Showing | null} */
let showing = null;
let lastDrawn = "";
const refresher = new Refresher(refresh);

export function registerGauge() {
  onDrag(followDrag);
  Hooks.once("ready", () => game.user.isGM || watchTheWorld());
}

function watchTheWorld() {
  onAnyChangeOnScreen(followSoon);
  for (const hook of /** @type {const} */ ([
    "canvasReady", "controlToken", "userConnected",
    "stealth-bridge.switched", "stealth-bridge.leaseChanged", "stealth-bridge.mapsSwitched",
  ])) Hooks.on(hook, followSoon);
  Hooks.on("updateToken", (token) => token === showing?.token && refresher.refreshIn(AFTER_OWN_ACT_MS));
  Hooks.on("sightRefresh", () => showing && refresher.refreshIn(AFTER_ANY_CHANGE_MS));
  Hooks.on("canvasTearDown", () => show(undefined));
  followSoon();
}

let isFollowDue = false;

/** Once for a whole batch of changes. Selecting another token also passes through "nothing selected". */
function followSoon() {
  if (isFollowDue) return;
  isFollowDue = true;
  queueMicrotask(() => {
    isFollowDue = false;
    const tokens = gauged();
    if (showing && tokens.includes(showing.token)) refresher.refreshIn(AFTER_ANY_CHANGE_MS);
    else show(tokens[0]);
  });
}

/** The tokens that may have the gauge. */
function gauged() {
  const sneaks = isEnabled() && canvas.ready && !game.user.isGM ? chosenTokens().filter(sneakOf) : [];
  return sneaks.length && playersHaveMaps() ? sneaks : [];
}

/** @param {TokenDoc | undefined} token */
function show(token) {
  showing = token ? { token, path: [], isStale: false } : null;
  draw();
  if (token) refresher.refreshIn(AFTER_OWN_ACT_MS);
}

/**
 * @param {TokenDoc} token
 * @param {() => Waypoint[]} planned
 */
function followDrag(token, planned) {
  if (!showing || !token.isOwner) return;
  const path = planned();
  if (token !== showing.token && path.length && !showing.path.length && gauged().includes(token)) show(token);
  if (token !== showing.token || JSON.stringify(path) === JSON.stringify(showing.path)) return;
  showing.path = path;
  if (path.length) refresher.refreshIn(AFTER_OWN_ACT_MS);
  else draw();
}

async function refresh() {
  const asked = showing, scene = asked?.token.parent;
  if (!asked || !scene) return;
  const late = setTimeout(() => take(asked, undefined), LATE_MS);
  const args = { path: asked.path, drawn: onScreen() };
  const answer = await askService("gauge", { scene, tokens: [asked.token], targets: [], args })
    .finally(() => clearTimeout(late));
  if (answer.lines?.[0]?.code === "map.busy") return refresher.refreshIn(AFTER_ANY_CHANGE_MS);
  take(asked, /** @type {Gauge | undefined} */ (answer.data));
  if (!answer.ok) refresher.refreshIn(RETRY_MS);
}

/** Foundry, or a module, may draw less than the rules see. Which sneaks have a marker, the service knows itself. */
function onScreen() {
  return canvas.tokens?.placeables.filter((token) => token.visible || sneakOf(token.document)).map(({ id }) => id);
}

/**
 * @param {Showing} asked
 * @param {Gauge | undefined} gauge  Without one, the last reading stays, but not that of a path.
 */
function take(asked, gauge) {
  asked.isStale = !gauge;
  asked.gauge = gauge ?? (asked.gauge && { here: asked.gauge.here });
  draw();
}

/** What has not changed is not redrawn: a flicker would tell the player that something unseen has moved. */
function draw() {
  const { token, path = [], gauge, isStale = false } = showing ?? {};
  const ahead = (path.length && gauge?.path) || [];
  const view = token && (gauge || isStale) ? { name: token.name, here: gauge?.here, ahead, isStale } : null;
  if (JSON.stringify(view) === lastDrawn) return;
  lastDrawn = JSON.stringify(view);
  drawMarks(ahead);
  if (view) showFace(view);
  else removeFace();
}

/** The suggested route in the side panel: what could spoil it and, at the sample table, a button that walks it. */

import { byId, fill, make, onClick } from "./dom.mjs";
import { currentRoute, routeRisks } from "./heat.mjs";
import { flagToken } from "./sample-edits.mjs";
import { newId } from "./sample-link.mjs";
import { sneaking } from "./sample-scene.mjs";
import { on, state, wish } from "./state.mjs";
import { holdRoute, walkableRoute, walkRoute } from "./walking.mjs";
import { say, word } from "./words.mjs";

const [buttons, risks] = [make("div.row"), make("ul", { id: "risks" })];
const title = make("h2", { "data-say": "route.title" });
const panel = make("section", { id: "route", hidden: "", tabindex: "-1" }, buttons, title, risks);
byId("who").before(panel);

onClick("to-route", goToRoute);
byId("map").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.defaultPrevented || panel.hidden) return;
  event.preventDefault(); // or the same key would press the button
  goToRoute();
});

on("heat route wish tokens language", () => {
  const route = state.route ?? currentRoute();
  // While the service works out the next, the last one stays, so that the panel does not jump.
  if (wish.heat && wish.to && !route && String(state.heat?.to) !== String(wish.to)) return;
  const isShown = wish.heat && route !== null && route.points.length > 1;
  if (!isShown && panel.contains(document.activeElement)) byId("map").focus();
  panel.hidden = byId("to-route").hidden = !isShown;
  if (!isShown) return;
  const need = route.need ?? 0;
  const isShort = !state.route && need > 0 && need > (state.heat?.data?.result ?? 0);
  const walks = { id: "walk", "data-key": "walk", click: walkOrStop };
  fill(buttons, state.isSample && route.need !== null
    ? [
        make("button.main", walks, say(state.route?.isWalked ? "route.stop" : "route.walk")),
        isShort && make("button", { id: "hide-enough", click: hideWellEnough }, say("route.hide", { need })),
      ]
    : []);
  if (state.route) return;
  const lines = routeRisks().map(word);
  fill(risks, (lines.length || route.need === null ? lines : [say("route.safe")]).map((text) => make("li", {}, text)));
});

function goToRoute() {
  (byId("hide-enough") ?? byId("walk") ?? panel).focus();
}

function walkOrStop() {
  if (state.route) holdRoute(null);
  else walkRoute();
}

function hideWellEnough() {
  const need = walkableRoute()?.need;
  byId("walk").focus();
  if (need) flagToken(wish.selected ?? "", sneaking(newId(), need));
}

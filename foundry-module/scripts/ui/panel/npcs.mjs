// Each NPC, and how watchful it is.

import { ALERTNESS } from "../../actions/local.mjs";
import { flagOf } from "../../core/flags.mjs";
import { element } from "../../core/html.mjs";
import { isOffered } from "../../core/rule-set.mjs";
import { text, word } from "../../core/wording.mjs";
import { buttonRow } from "../live/buttons.mjs";
import {
  aside, byName, nameButton, needsService, orderButton, passesFilter, section, shortened, withTokens,
} from "./view.mjs";

/** @import { View } from "./view.mjs" */

const MOST_SHOWN = 12;

/**
 * The names of those of its switches that are on.
 * @param {TokenDoc} token
 */
function switchesOn(token) {
  const level = ALERTNESS.find((each) => each === flagOf(token, "alertness")) ?? "low";
  return [...(isOffered("alert") ? [level] : []), ...(flagOf(token, "busy") === true ? ["busy"] : [])];
}

function switches() {
  return [...(isOffered("alert") ? ALERTNESS : []), "busy"];
}

/**
 * @param {View} view
 * @param {{token: TokenDoc, facts: Stealth.Line[]}} npc
 */
function npcEntry(view, { token, facts }) {
  const [tokens, on] = [[token], switchesOn(token)];
  const buttons = switches().map((name) => {
    const [action, args] = name === "busy" ? ["busy", { on: !on.includes(name) }] : ["alert", { level: name }];
    return orderButton(view, name, action, { tokens, args }, {
      "aria-pressed": String(on.includes(name)), title: text(`panel.hint.${name}`, { name: token.name }),
    });
  });
  const alarm = orderButton(view, "alarm", "alarm", { tokens }, {
    title: text("button.alarm", { name: token.name }), ...needsService(view),
  });
  return element("li", { "data-key": token.id, class: "stealth-bridge-line" }, [
    element("div", { class: "stealth-bridge-words" }, [nameButton(token), aside(word(facts))]),
    buttonRow([...buttons, alarm]),
  ]);
}

/** @param {View} view */
export function npcSection(view) {
  const all = withTokens(view, view.overview.npcs).sort((one, other) => byName(one.token, other.token));
  const on = all.flatMap(({ token }) => switchesOn(token));
  const tallies = switches().filter((name) => on.includes(name))
    .map((name) => text(`panel.npcs.${name}`, { count: on.filter((each) => each === name).length }));
  return section(view, "npcs", [text("panel.npcs.heading", { count: all.length }), ...tallies].join(" · "), () => {
    const matching = all.filter(({ token, facts }) => (
      passesFilter(view, [token.name, word(facts), ...switchesOn(token).map((name) => text(`panel.button.${name}`))])
    ));
    const [shown, more] = shortened(view, "npcs", matching, MOST_SHOWN);
    return [
      ...(all.length && !shown.length ? [aside(text("panel.no-match"))] : []),
      element("ul", {}, shown.map((npc) => npcEntry(view, npc))),
      ...more,
    ];
  });
}

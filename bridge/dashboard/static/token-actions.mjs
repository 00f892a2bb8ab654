/** What the selected token can do at the sample table, under the rules in play. */

import { byId, fill, make } from "./dom.mjs";
import { NumberField } from "./fields.mjs";
import { button, Menu } from "./menu.mjs";
import { pickPlace } from "./picking.mjs";
import { doDeed, perform } from "./sample-actions.mjs";
import { refuse } from "./sample-cards.mjs";
import { combat, find } from "./sample-link.mjs";
import { layPatrol, patrolOf } from "./sample-patrols.mjs";
import { isOffered, ruleSet } from "./sample-rules.mjs";
import { isOnLevel, on, selectedToken, state, wish } from "./state.mjs";
import { line, say } from "./words.mjs";

/**
 * @typedef {object} Entry
 * @property {string} name Of its label. It is its action too, unless another is given.
 * @property {string | null} [action] Null for what every rule set has.
 * @property {Data} [args]
 * @property {(token: Token, id: string) => unknown} [suits]
 * @property {(id: string) => unknown} [run] In place of the action.
 */

const sneaks = (/** @type {Token} */ { sneak }) => sneak;
const isGuard = (/** @type {Token} */ { alertness }) => alertness;
/** Whether the chat command of these rules has a word for GMs. */
const takes = (/** @type {string} */ word) => () => ruleSet().commands.hide.gmUsage.includes(word);
const dc = new NumberField("act.dc", { min: 0, max: 99 });
dc.show(10);

/** @type {Record<string, Entry[]>} By heading. */
const GROUPS = {
  guarding: [
    { name: "lay-patrol", action: "patrol", run: layPatrol, suits: isGuard },
    { name: "clear-patrol", action: "patrol", args: { do: "clear" }, suits: (_, id) => patrolOf(find("token", id))[0] },
    ...["turn", "look", "rouse", "alarm", "busy"].map((name) => ({ name, suits: isGuard })),
  ],
  hiding: [
    { name: "blend" },
    ...[8, 12, 16].map((cover) => ({ name: `hide-${cover}`, action: "hide", args: { cover } })),
    { name: "hide-still", action: "hide", args: { still: true }, suits: takes("still") },
    { name: "hide-side", action: "hide", run: (id) => perform("hide", sideOf(id)), suits: hasAllies },
    {
      name: "hide-group", action: "hide", run: (id) => perform("hide", sideOf(id), { group: true }),
      suits: (token, id) => takes("group")() && hasAllies(token, id),
    },
    { name: "cover" },
    { name: "sneak" },
    ...["breath", "dash", "object", "reroll", "speak", "perception"].map((name) => ({ name, suits: sneaks })),
  ],
  acting: [
    { name: "throw" },
    { name: "point" },
    { name: "attack", action: null, run: attack },
    { name: "spell", action: null, run: (id) => doDeed(id, { kind: "spell", verbal: true }) },
    { name: "why" },
  ],
  diverting: ["distracting-words", "gesture", "trick"].map((variant) => (
    { name: variant, action: "divert", args: { variant } }
  )),
  watching: ["enemies", "traps", "doors", "behaviour", ""].map((focus) => (
    { name: `watch-${focus || "off"}`, action: "vigilant", args: { focus } }
  )),
  calming: [
    ...["persuasion", "deception", "animal-handling"].map((skill) => (
      { name: skill, action: "check", suits: sneaks, run: (/** @type {string} */ id) => calm(id, skill) }
    )),
    { name: "restore", suits: sneaks },
  ],
};

const groups = Object.entries(GROUPS).map(([name, entries]) => {
  const buttons = make("div.row");
  const title = make("h2", { "data-say": `act.group.${name}` });
  return { entries, buttons, element: make("div", {}, title, name === "calming" && dc.element, buttons) };
});
const menu = new Menu("actions", "act.more", ...groups.map(({ element }) => element));
const hide = make("button", { id: "roll-hide", click: () => perform("hide", [wish.selected ?? ""]) });
const search = button("search", "act.search", () => perform("search", [wish.selected ?? ""]));
byId("hiding").after(make("div.row", { id: "acts" }, hide, search, menu.element));

on("tokens wish sample document language", () => {
  const [token, id] = [selectedToken(), wish.selected ?? ""];
  if (!token || !state.isSample) return;
  const waitsForInitiative = ruleSet().browser.sneakingInitiative && !combat()?.round;
  fill(hide, [say(waitsForInitiative ? "act.avoid-notice" : "act.hide")]);
  for (const { entries, buttons, element } of groups) {
    const offered = entries.filter(({ name, action = name, suits }) => (
      (action === null || isOffered(action)) && (!suits || suits(token, id))
    ));
    element.hidden = !offered.length;
    fill(buttons, offered.map((entry) => {
      const { name, action = name } = entry;
      const attributes = { "data-key": name, "data-action": action ?? "", click: () => choose(entry) };
      return make("button", attributes, say(`act.${name}`));
    }));
  }
});

/** @param {Entry} entry */
function choose({ name, action = name, args, run }) {
  if (action === "check" && dc.read() === undefined) return dc.input.focus();
  menu.close();
  const id = wish.selected ?? "";
  if (run) run(id);
  else perform(action ?? name, [id], args);
}

/**
 * @param {string} id
 * @param {string} skill
 */
function calm(id, skill) {
  perform("check", [id], { skill, dc: dc.read() });
}

/**
 * The token with its allies.
 * @param {string} id
 */
function sideOf(id) {
  const side = state.tokens.get(id)?.side;
  const isAlly = (/** @type {Token} */ token) => side !== "neutral" && token.side === side && !token.offStage;
  return [...state.tokens].filter(([other, token]) => other === id || isAlly(token)).map(([other]) => other);
}

/**
 * @param {Token} _token
 * @param {string} id
 */
function hasAllies(_token, id) {
  return sideOf(id).length > 1;
}

/** @param {string} id */
async function attack(id) {
  const point = await pickPlace(line("act.pick-target"));
  if (!point) return;
  const [target] = [...state.tokens].find(([other, token]) => other !== id && isOnLevel(token)
    && Math.abs(token.x - point[0]) <= token.width / 2 && Math.abs(token.y - point[1]) <= token.height / 2) ?? [];
  if (target) doDeed(id, { kind: "attack", targets: [target] });
  else refuse(line("act.no-target"));
}

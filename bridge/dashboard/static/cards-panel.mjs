/** The sample table's cards with their buttons, the newest on top, under the GM's tools. */

import { byId, fill, make, onClick } from "./dom.mjs";
import { perform } from "./sample-actions.mjs";
import { cards, waitingCard } from "./sample-cards.mjs";
import { sample } from "./sample-link.mjs";
import { tools, tracker } from "./scene-tools.mjs";
import { changed, on, state, want, wish } from "./state.mjs";
import { say, word } from "./words.mjs";

const MOST_COLUMNS = 3;

const log = make("div", { id: "cards", role: "log", tabindex: "0", "data-label": "cards.title" });
const none = make("p.muted", { "data-say": "cards.none" });
const panel = make("section", { id: "play", hidden: "" }, tools, tracker, none, log);
const wide = make("button", { id: "wide", "data-say": "cards.wide", "aria-pressed": "false", click: widen });
tools.append(wide);
document.querySelector("aside")?.append(panel);

/** @type {Map<string, HTMLElement>} By the card's id. A screen reader hears only of those that are added. */
const shown = new Map();
/** @type {WeakSet<CardButton>} */
const atWork = new WeakSet();
let lastOpened = "";

onClick("to-tools", () => byId("noise").focus());

on("document wish language", () => {
  panel.hidden = byId("to-tools").hidden = !state.isSample;
  if (wish.pair || !state.isSample) wide.ariaPressed = "false";
  // A pair or a route that is opened takes the cards' room, until the next card comes. One that waits stays.
  const opened = wish.pair ?? wish.to;
  if (lastOpened !== (lastOpened = String(opened))) panel.classList.toggle("folded", opened !== null);
  const current = state.isSample ? cards() : [];
  const waiting = state.isSample ? waitingCard()?.card : undefined;
  none.hidden = current.length > 0;
  log.hidden = !current.length;
  for (const [id, element] of shown) {
    if (current.some((card) => card.id === id)) continue;
    if (element.contains(document.activeElement)) log.focus();
    element.remove();
    shown.delete(id);
  }
  for (const card of current) {
    const element = shown.get(card.id) ?? make(card.isRefusal ? "article.card.refusal" : "article.card");
    fill(element, contentOf(card));
    element.classList.toggle("waiting", card === waiting);
    if (shown.has(card.id)) continue;
    shown.set(card.id, element);
    if (sample.isTouched) panel.classList.remove("folded");
    log.prepend(element);
    log.scrollTop = 0;
  }
});

/** The cards take the place of the table and the pair, or give it back. */
function widen() {
  wide.ariaPressed = String(wide.ariaPressed !== "true");
  panel.classList.remove("folded");
  want({ pair: null });
}

/** @param {Card} card */
function contentOf({ id, reader, lines, table, buttons, used }) {
  return [
    typeof reader === "string" && make("p.muted", {}, say("cards.to-player", { name: reader })),
    ...lines.map((each) => make("p", {}, word(each))),
    ...table?.length ? tableOf(table) : [],
    buttons.length > 0 && make("div.row", {}, ...buttons.map(({ label, action }, index) => make("button", {
      "data-key": String(index),
      "data-action": action,
      // Unlike `disabled`, this leaves it the focus.
      "aria-disabled": String(used.includes(index)),
      click: () => press(id, index),
    }, word(label)))),
  ];
}

/**
 * One with many columns would wrap at every word, so each of its rows becomes a paragraph.
 * @param {Word[][]} table
 */
function tableOf(table) {
  const [heads, ...rows] = table.map((cells) => cells.map(word));
  if (heads.length > MOST_COLUMNS) {
    return rows.map((cells) => make("div.entry", {}, make("b", {}, cells[0]), ...cells.map((cell, column) => (
      column > 0 && cell !== "" && cell !== "–" && make("p", {}, make("span.muted", {}, `${heads[column]}: `), cell)
    ))));
  }
  /** @type {(tag: string, cells: string[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  return [make("div.scrolls", {}, make("table", {}, row("th", heads), ...rows.map((cells) => row("td", cells))))];
}

/**
 * @param {string} id
 * @param {number} index
 */
async function press(id, index) {
  const card = cards().find((each) => each.id === id);
  const button = card?.buttons[index];
  if (!card || !button || card.used.includes(index) || atWork.has(button)) return;
  atWork.add(button);
  // A sign's buttons can be used again, since others may join its card.
  if (await perform(button.action, button.tokens, button.args) && !card.key) card.used.push(index);
  atWork.delete(button);
  changed("document");
}

/** What a GM does to the sample table as a whole: noises, traps, patrols, the combat, and an undo. */

import { ask } from "./asking.mjs";
import { fill, make } from "./dom.mjs";
import { Field, NumberField } from "./fields.mjs";
import { button, Menu } from "./menu.mjs";
import { perform } from "./sample-actions.mjs";
import { cards, clearCards, refuse, waitingCard } from "./sample-cards.mjs";
import { changeTracker, endCombat, nextTurn, rows } from "./sample-combat.mjs";
import { combat } from "./sample-link.mjs";
import { hasPatrols } from "./sample-patrols.mjs";
import { ruleSet } from "./sample-rules.mjs";
import { placeTrap, rateSecretDoor, removeTrap } from "./sample-traps.mjs";
import { on, state, wish } from "./state.mjs";
import { line, say, word } from "./words.mjs";

const [LOUDNESS, REACH] = ruleSet().commands.noise.grammar;

/**
 * A button that closes its menu, unless one of the fields that it needs is wrong.
 * @param {string} id
 * @param {string} code
 * @param {(value: number) => unknown} act
 * @param {NumberField} [field]
 */
function item(id, code, act, field) {
  const element = button(id, code, () => {
    const value = field?.read();
    if (field && typeof value !== "number") return field.input.focus();
    /** @type {HTMLElement} */ (element.closest("[popover]")).hidePopover();
    act(value ?? 0);
  });
  return element;
}

function noiseMenu() {
  const reach = new NumberField("tool.reach", /** @type {{min: number, max: number}} */ (REACH));
  reach.show(60);
  const presets = make("div.column");
  const custom = item("noise-custom", "tool.noise-custom", (feet) => perform("noise", [], { feet }), reach);
  const menu = new Menu("noise", "tool.noise", presets, reach.element, custom);
  on("language", () => fill(presets, Object.entries("meanings" in LOUDNESS ? LOUDNESS.meanings : {}).map(
    ([name, { feet }]) => make("button", {
      id: `noise-${name}`,
      click() {
        menu.close();
        perform("noise", [], { feet });
      },
    }, word({ code: `noise.loudness.${name}`, args: { feet: Number(feet) } })),
  )));
  return menu.element;
}

function trapMenu() {
  const dc = new NumberField("tool.dc", { min: 1, max: 99 });
  const text = new Field("tool.clue", make("input", { type: "text", autocomplete: "off" }));
  dc.show(15);
  return new Menu("traps", "tool.traps", dc.element, text.element, make("div.column", {},
    item("trap-place", "tool.trap-place", (value) => placeTrap(value, text.input.value.trim()), dc),
    item("trap-door", "tool.trap-door", (value) => rateSecretDoor(value, text.input.value.trim()), dc),
    item("trap-remove", "tool.trap-remove", removeTrap),
    item("clues", "tool.clues", () => perform("clues", wish.selected ? [wish.selected] : [])),
    item("clues-reset", "tool.clues-reset", async () => {
      if (await ask(say("trap.reset-question"), "trap.reset")) perform("clues", [], { reset: true });
    }),
  )).element;
}

function rollInitiative() {
  const fighters = [...state.tokens].filter(([, { side, offStage }]) => side !== "neutral" && !offStage);
  if (!fighters.length) return refuse(line("combat.nobody"));
  changeTracker({ step: "roll", initiatives: Object.fromEntries(fighters.map(([id]) => [id, null])) });
}

const turn = make("span", { id: "turn", role: "status" });
const next = make("button", { id: "next-turn", click: nextTurn });
const end = make("button", {
  id: "end-combat",
  click() {
    more.button.focus();
    endCombat();
  },
});
export const tracker = make("div.row", { id: "tracker" }, turn, next, end);
const more = new Menu("scene-more", "tool.more", make("div.column", {},
  item("undo", "tool.undo", () => perform("undo")),
  item("initiative", "tool.initiative", rollInitiative),
  item("standdown", "tool.standdown", () => perform("standdown")),
  item("clear-cards", "tool.clear-cards", async () => {
    if (await ask(say("cards.clear-question"), "tool.clear-cards")) clearCards();
  }),
));

export const tools = make("div.row", { id: "tools" },
  noiseMenu(),
  trapMenu(),
  button("patrols", "tool.patrols", () => (hasPatrols() ? perform("patrol") : refuse(line("patrol.none")))),
  more.element);

on("document tokens wish language", () => {
  const order = state.isSample ? rows() : [];
  tracker.hidden = !order.length;
  if (!order.length) return;
  const { round, current } = /** @type {Data} */ (combat());
  const nameOf = (/** @type {string} */ id) => state.tokens.get(id)?.name ?? "";
  const name = nameOf(round ? current : order[0].tokenId);
  fill(turn, [say(round ? "combat.turn" : "combat.ready", { round, name })]);
  turn.title = order.map(({ tokenId, initiative }) => `${nameOf(tokenId)} ${initiative ?? "–"}`).join("\n");
  next.textContent = say(round ? "combat.next" : "combat.begin");
  const waiting = waitingCard();
  next.hidden = waiting?.action === "start" && waiting.card === cards().at(-1); // that card's own button begins it
  end.textContent = say(round ? "combat.end" : "combat.cancel");
});

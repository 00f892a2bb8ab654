/** The sample table's chat: the GM's cards, what players would be told, and the dice. The newest is the last. */

import { combat, find, flagsOf, newId, sample } from "./sample-link.mjs";
import { ruleSet } from "./sample-rules.mjs";
import { changed } from "./state.mjs";

const CARDS_KEPT = 60;
const OPENINGS = ["roll-initiative", "roll-in-secret", "start"];

/** Those of the scene in play. */
export const cards = () => /** @type {Card[]} */ (sample.cards.filter(({ scene }) => scene === sample.scene._id));

/**
 * The card that waits for the GM to roll initiative or to start the encounter, if any.
 * @returns {{card: Card, action: string} | null}
 */
export function waitingCard() {
  const opens = (/** @type {CardButton} */ { action }) => OPENINGS.includes(action);
  const card = cards().findLast(({ buttons }) => buttons.some(opens));
  const button = card?.buttons.find(opens);
  if (!card || !button || combat()?.round || card.used.some((index) => card.buttons[index].action !== "expose")) {
    return null;
  }
  const rolls = button.tokens.filter((id) => flagsOf(find("token", id)).initiative);
  const waits = button.action === "start" ? rolls.length > 0 : !combat() && ruleSet().browser.readsInitiative;
  return waits ? { card, action: button.action } : null;
}

/** @param {Partial<Card>} card */
export function post({ lines = [], buttons = [], table, key, reader, isRefusal }) {
  const card = { id: newId(), scene: sample.scene._id, lines, buttons, table, key, reader, isRefusal, used: [] };
  sample.cards = [...sample.cards, card].slice(-CARDS_KEPT);
  changed("document");
}

/** @param {Line} line */
export function refuse(line) {
  post({ lines: [line], isRefusal: true });
  return false;
}

/**
 * Rewrites a sign's card. With `news`, it comes to the top.
 * @param {Pick<Card, "key" | "lines" | "buttons"> & {news: boolean}} request
 */
export function amend({ key, lines, buttons, news }) {
  const old = cards().findLast((card) => card.key === key);
  if (news) {
    sample.cards = sample.cards.filter((card) => card !== old);
    post({ key, lines, buttons });
  } else if (old) {
    Object.assign(old, { lines, buttons });
    changed("document");
  }
}

export function clearCards() {
  sample.cards = sample.cards.filter(({ scene }) => scene !== sample.scene._id);
  changed("document");
}

/** The sample table's combat tracker. It is the scene's `combat`, with the combatants in the order of their turns. */

import { makeRolls } from "./sample-dice.mjs";
import { changeTokens, edited, setCondition } from "./sample-edits.mjs";
import { combat, find, flagsOf, newId, sample, setFlags } from "./sample-link.mjs";
import { ruleSet } from "./sample-rules.mjs";

/** @typedef {{tokenId: string, initiative: number | null}} Row */

/** @returns {Row[]} Of the tokens that are still there. */
export function rows() {
  const listed = combat()?.combatants;
  return Array.isArray(listed) ? listed.filter((row) => find("token", row?.tokenId)) : [];
}

/** @param {{step: string, initiatives: Record<string, number | null>}} request As the protocol's `tracker`. */
export function changeTracker({ step, initiatives }) {
  const ids = Object.keys(initiatives).filter((id) => find("token", id));
  if (step === "leave") return keep(rows().filter(({ tokenId }) => !ids.includes(tokenId)));
  const numbers = new Map(rows().map(({ tokenId, initiative }) => [tokenId, initiative]));
  for (const id of ids) {
    if (step === "roll") numbers.set(id, numbers.get(id) ?? null);
    else if (step === "start" || numbers.has(id)) numbers.set(id, initiatives[id]);
  }
  const listed = () => [...numbers].map(([tokenId, initiative]) => ({ tokenId, initiative }));
  if (step === "roll") {
    // They join before they roll, or the rolls would count as made in secret.
    keep(listed());
    const unrolled = ids.filter((id) => numbers.get(id) === null);
    makeRolls(unrolled.map((token) => ({ token, check: "initiative" })));
    for (const id of unrolled) numbers.set(id, takeInitiative(/** @type {Data} */ (find("token", id))));
  }
  keep(listed());
  if (step === "start" && !combat()?.round) nextTurn();
}

/** Begins the combat, if it has not begun. */
export function nextTurn() {
  const [order, { round = 0, current } = {}] = [rows(), combat() ?? undefined];
  const next = round ? order.findIndex(({ tokenId }) => tokenId === current) + 1 : order.length;
  if (current) setCondition(current, ["surprised"], false);
  keep(order, { round: round + Number(next === order.length), current: order[next % order.length]?.tokenId });
}

export function endCombat() {
  const tokens = rows().flatMap(({ tokenId }) => find("token", tokenId) ?? []);
  keep([]);
  for (const token of tokens) {
    setFlags(token, { initiative: null });
    setCondition(token._id, ["surprised"], false);
  }
  changeTokens(tokens);
}

/**
 * Only rules that read it keep the roll on the token.
 * @param {Data} token
 */
function takeInitiative(token) {
  const { total } = flagsOf(token).initiative;
  if (!ruleSet().browser.readsInitiative) setFlags(token, { initiative: null });
  return total;
}

/**
 * @param {Row[]} order With none, the combat ends.
 * @param {Data} changes
 */
function keep(order, changes = {}) {
  const { _id = newId(), ...old } = combat() ?? { round: 0, current: null };
  // On a tie, the GM's creatures go first.
  const isFriendly = (/** @type {Row} */ { tokenId }) => Number(find("token", tokenId)?.disposition === 1);
  const combatants = order.toSorted((a, b) => (
    (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || isFriendly(a) - isFriendly(b)
  ));
  sample.scene.combat = combatants.length ? { _id, ...old, ...changes, combatants } : null;
  edited({ kind: "combat", id: _id, data: sample.scene.combat });
}

// Who is sneaking, and who has found whom.

import { flagOf, sneakOf } from "../../core/flags.mjs";
import { element } from "../../core/html.mjs";
import { isFound } from "../../core/seen-by.mjs";
import { pinOf } from "../../core/states.mjs";
import { text, word } from "../../core/wording.mjs";
import { button, buttonRow } from "../live/buttons.mjs";
import {
  aside, byName, nameButton, opener, orderButton, passesFilter, section, shortened, withTokens,
} from "./view.mjs";

/**
 * @import { Choices, View } from "./view.mjs"
 * @typedef {Stealth.SneakReport & {token: TokenDoc}} Sneak
 */

const MOST_OPEN_UNASKED = 3;
const MOST_ROWS = 6;
/** The two that settle most disputes stand in the row; the others come with the reasons. */
const [NEAR_PINS, FURTHER_PINS] = [["observed", "unnoticed"], ["hidden", "undetected"]];

/**
 * Whether a sneak's observers are on show.
 * @param {Choices} choices
 * @param {string} id
 * @param {number} sneaks  How many there are.
 */
export function isOpen(choices, id, sneaks) {
  return choices.get(["open", id]) ?? sneaks <= MOST_OPEN_UNASKED;
}

/**
 * @param {View} view
 * @param {TokenDoc} observer
 * @param {TokenDoc} sneak
 * @param {string[]} states
 */
function pinButtons(view, observer, sneak, states) {
  return states.map((state) => {
    const isPinned = pinOf(observer, sneak) === state;
    const order = { tokens: [sneak], targets: [observer], args: { state: isPinned ? "off" : state } };
    const names = { name: sneak.name, observer: observer.name, state: text(`module.pinned.${state}`) };
    return orderButton(view, `pin.${state}`, "pin", order, {
      "aria-pressed": String(isPinned), title: text(`panel.hint.${isPinned ? "unpin" : "pin"}`, names),
    });
  });
}

/**
 * @param {View} view
 * @param {TokenDoc} sneak
 * @param {Stealth.ObserverRow} row
 */
function observerRows(view, sneak, { observer: id, state, verdict, numbers, reasons }) {
  const observer = view.scene.tokens.get(id);
  if (!observer) return [];
  const why = ["why", id, sneak.id], isExplained = view.choices.get(why) ?? false;
  const stateWord = element(isFound(state) ? "strong" : "span", {}, [text(`state.${state}`)]);
  const asker = opener(view, why, isExplained, text("panel.button.why"));
  const row = element("tr", { "data-key": id }, [
    element("th", { scope: "row" }, [nameButton(observer), stateWord]),
    element("td", {}, [word(verdict ?? ""), ...(numbers ? [aside(word(numbers))] : []), ...(view.isLive ? [] : ["—"])]),
    element("td", {}, [buttonRow(pinButtons(view, observer, sneak, NEAR_PINS))]),
    element("td", {}, view.isLive ? [asker] : []),
  ]);
  if (!isExplained || !reasons) return [row];
  return [row, element("tr", { "data-key": `why ${id}`, class: "stealth-bridge-reasons" }, [
    element("td", { colspan: 4 }, [
      element("ul", {}, reasons.map((reason) => element("li", {}, [word(reason)]))),
      buttonRow([text("panel.further-pins"), ...pinButtons(view, observer, sneak, FURTHER_PINS)]),
    ]),
  ])];
}

/**
 * @param {View} view
 * @param {Sneak} sneak
 */
function details(view, { token, rows }) {
  const [first, more] = shortened(view, token.id, rows ?? [], MOST_ROWS);
  const shown = (rows ?? []).filter((row, index) => index < first.length || row.reasons);
  const headers = ["observer", "margin", "pin"].map((name) => element("th", {}, [text(`panel.column.${name}`)]));
  const table = element("table", {}, [
    element("thead", {}, [element("tr", {}, [...headers, element("td")])]),
    element("tbody", {}, shown.flatMap((row) => observerRows(view, token, row))),
  ]);
  const tokens = [token];
  return element("div", { "data-key": "details", class: "stealth-bridge-details" }, [
    ...(shown.length ? [table] : []),
    buttonRow([
      ...more,
      orderButton(view, "pin.all", "pin", { tokens, args: { state: "unnoticed" } }),
      ...(flagOf(token, "pins") ? [orderButton(view, "pin.off", "pin", { tokens, args: { state: "off" } })] : []),
      orderButton(view, "reveal", "reveal", { tokens }),
    ]),
  ]);
}

/**
 * @param {View} view
 * @param {Sneak} sneak
 */
function sneakEntry(view, sneak) {
  const { choices, isLive, overview } = view, { id, token, found, summary, foremost } = sneak;
  const isShown = isOpen(choices, id, overview.sneaks.length), result = sneakOf(token)?.result;
  const explain = () => {
    choices.set(["why", foremost ?? "", id], true);
    choices.set(["open", id], true);
  };
  const undo = orderButton(view, "undo", "undo", { args: { of: [id] } }, { title: text("panel.hint.undo-sneak") });
  return element("li", { "data-key": id, class: "stealth-bridge-sneak", "data-found": found }, [
    element("div", { class: "stealth-bridge-line" }, [
      opener(view, ["open", id], isShown, "", {
        class: "stealth-bridge-fold", "aria-label": text("panel.hint.observers", { name: token.name }),
      }),
      element("div", { class: "stealth-bridge-words" }, [
        nameButton(token),
        ...(typeof result === "number" ? [aside(text("panel.result", { result }))] : []),
      ]),
      buttonRow([
        ...(found && isLive ? [undo] : []),
        ...(foremost ? [button("why", text("panel.button.why"), explain)] : []),
      ]),
    ]),
    element("p", { class: "stealth-bridge-summary" }, [summary.map(word).join(" ")]),
    ...(isShown ? [details(view, sneak)] : []),
  ]);
}

/**
 * The order does not rest on who is found, so nothing moves under the pointer.
 * @param {View} view
 */
export function sneakSection(view) {
  const isPlayers = (/** @type {Sneak} */ { token }) => Number(Boolean(token.actor?.hasPlayerOwner));
  const all = withTokens(view, view.overview.sneaks)
    .sort((one, other) => isPlayers(other) - isPlayers(one) || byName(one.token, other.token));
  const found = all.filter((sneak) => sneak.found);
  const isMany = all.length > MOST_OPEN_UNASKED, isNarrowed = isMany && (view.choices.get(["found"]) ?? false);
  const shown = (isNarrowed ? found : all)
    .filter(({ token, summary }) => passesFilter(view, [token.name, ...summary.map(word)]));
  const narrow = button("found", text("panel.button.found-only"), () => view.choices.set(["found"], !isNarrowed), {
    "aria-pressed": String(isNarrowed),
  });
  return section(view, "sneaks", text("panel.sneaks.heading", { count: all.length, found: found.length }), () => [
    ...(isMany ? [narrow] : []),
    ...(shown.length ? [] : [aside(text(all.length ? "panel.no-match" : "panel.sneaks.none"))]),
    element("ul", {}, shown.map((sneak) => sneakEntry(view, sneak))),
  ]);
}

// The gauge itself: one reading, in symbols and in words.

import { MODULE_ID } from "../../core/flags.mjs";
import { element } from "../../core/html.mjs";
import { text } from "../../core/wording.mjs";
import { hasCover, isCheckDue, paintSymbol } from "./symbols.mjs";

/** @import { Reading, SymbolName } from "./symbols.mjs" */
/** @typedef {[SymbolName, string]} Row */

const ID = `${MODULE_ID}-gauge`;
const EYES = /** @type {const} */ ({
  clear: "watched", bystanders: "glimpsed", partial: "glimpsed", none: "unwatched",
});

/**
 * @param {object} view
 * @param {string} view.name
 * @param {Reading} [view.here]
 * @param {Reading[]} view.ahead
 * @param {boolean} view.isStale
 */
export function showFace({ name, here, ahead, isStale }) {
  const face = document.getElementById(ID) ?? document.body.appendChild(emptyFace());
  const reading = ahead.at(-1) ?? here;
  const [gem, light] = lightOf(reading);
  face.ariaLabel = text("gauge.title", { name });
  face.toggleAttribute("data-stale", isStale);
  face.firstElementChild?.replaceChildren(
    element("div", { class: "gem" }, [picture(gem)]),
    element("div", { class: "heading" }, [
      element("strong", {}, [light]),
      element("p", {}, [ahead.length ? text("gauge.ahead", { name }) : name]),
    ]),
    element("ul", {}, (reading ? rowsOf(reading, ahead) : []).map(([symbol, words]) => (
      element("li", { class: symbol }, [picture(symbol), words])
    ))),
    ...(isStale ? [element("p", { class: "stale" }, [text("gauge.stale")])] : []),
  );
}

export function removeFace() {
  document.getElementById(ID)?.remove();
}

function emptyFace() {
  return element("section", { id: ID }, [
    element("div", { role: "status" }),
    element("details", {}, [
      element("summary", {}, [text("gauge.estimate.name")]),
      ...["hint", "marks"].map((part) => element("p", {}, [text(`gauge.estimate.${part}`)])),
    ]),
  ]);
}

/** @param {SymbolName} name */
function picture(name) {
  return Object.assign(paintSymbol(name), { ariaHidden: "true" });
}

/**
 * @param {Reading | undefined} reading
 * @returns {Row}
 */
function lightOf(reading) {
  if (!reading) return ["unknown", text("gauge.missing")];
  const { light } = reading;
  return [light ?? "unknown", text(`gauge.light.${light === undefined ? "unseen" : light ?? "unknown"}`)];
}

/**
 * @param {Reading} reading
 * @param {Reading[]} ahead
 * @returns {Row[]}
 */
function rowsOf(reading, ahead) {
  const { view, cover, stealth, movement } = reading;
  const isSeenOnTheWay = view !== "clear" && ahead.some((each) => each.view === "clear");
  /** @type {(Row | false)[]} */
  const rows = [
    isSeenOnTheWay && ["watched", text("gauge.view.onTheWay")],
    !isSeenOnTheWay && view !== undefined && [EYES[view], text(`gauge.view.${view}`)],
    cover !== undefined && [hasCover(reading) ? "covered" : "uncovered", text(`gauge.cover.${cover}`)],
    stealth === null && ["stealth", text("gauge.stealth.none")],
    typeof stealth === "number" && ["stealth", text("gauge.stealth.some", { total: stealth })],
    movement !== undefined && [
      isCheckDue(reading) ? "check" : "steps",
      text(`gauge.movement.${movementWord(movement)}`, { feet: movement.feet ?? "" }),
    ],
  ];
  return rows.filter((row) => row !== false);
}

/** @param {NonNullable<Reading["movement"]>} movement */
function movementWord({ feet, check }) {
  if (feet === null) return "free";
  return check === "unless-lit" && feet > 0 ? "in-shadow" : check;
}

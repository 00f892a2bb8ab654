// The panel that says what the map's marks mean, and holds its buttons.

import { MODULE_ID } from "../../core/flags.mjs";
import { element } from "../../core/html.mjs";
import { say, text, word } from "../../core/wording.mjs";
import { paintTile } from "./tiles.mjs";

/** @import { HeatMap, Look } from "./tiles.mjs" */

const ID = `${MODULE_ID}-map`;
const PANEL = `position: fixed; top: 16px; right: 370px; z-index: 60; width: 270px; padding: 8px 12px; display: grid;
  gap: 4px; border-radius: 6px; background: #15151ceb; color: #f2f2f2; font-size: 13px; overflow-wrap: anywhere`;
const ROW = "display: flex; align-items: center; gap: 6px";
const BUTTON = "flex: 1; height: auto; padding: 4px; border: 1px solid #888; background: #333; color: inherit";

/**
 * @param {object} view
 * @param {TokenDoc} [view.token]
 * @param {HeatMap} [view.map]
 * @param {Stealth.Line[]} view.notes
 * @param {Record<string, () => void>} view.buttons  By the names of their labels.
 */
export function showLegend({ token, map, notes, buttons }) {
  const panel = document.getElementById(ID)
    ?? document.body.appendChild(element("section", { id: ID, style: PANEL, "aria-label": text("map.title") }));
  const focused = [...panel.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
  const lines = [...(map && token ? remarks(map, token) : []), ...notes];
  panel.replaceChildren(
    element("strong", {}, [token ? text("map.titleFor", { name: token.name }) : text("map.title")]),
    ...(map ? keys(map) : []),
    element("div", { role: "status" }, lines.map((line) => element("p", { style: "margin: 4px 0" }, [word(line)]))),
    element("div", { style: ROW }, Object.entries(buttons).map(([name, press]) => {
      const button = element("button", { type: "button", style: BUTTON }, [text(`map.button.${name}`)]);
      button.addEventListener("click", press);
      return button;
    })),
  );
  panel.querySelectorAll("button")[focused]?.focus();
}

export function removeLegend() {
  document.getElementById(ID)?.remove();
}

/** @param {HeatMap} map */
function keys({ scale, shape, result }) {
  const hasResult = typeof result === "number";
  /** @type {[Look, string, number?][]} Each with its wording, and a total as an example. */
  const totals = hasResult ? [["met", "met", result], ["unmet", "unmet", result + 1]] : [["unmet", "total", 12]];
  /** @type {typeof totals} */
  const rows = scale === "totals"
    ? [["free", "free"], ...totals, ["found", "found"]]
    : [["clear", "clear"], ["covered", "covered"], ["exposed", "exposed"]];
  return rows.map(([look, code, example]) => {
    const tile = paintTile(look, String(example ?? ""), shape);
    tile.style.cssText = "flex: none; width: 40px; height: 40px; margin: -3px";
    return element("div", { style: ROW }, [tile, text(`map.key.${code}`, { result: result ?? "" })]);
  });
}

/**
 * @param {HeatMap} map
 * @param {TokenDoc} token
 * @returns {Stealth.Line[]}
 */
function remarks({ scale, partial, route, foundBy = [] }, token) {
  const names = foundBy.flatMap((id) => token.parent?.tokens.get(id)?.name ?? []);
  const lines = scale === "exposure" ? [say("map.onlyKnown")] : [];
  if (names.length) lines.push(say("map.foundBy", { names }));
  if (partial) lines.push(say("map.partial"));
  if (route) {
    const { need, points, doors } = route;
    const code = typeof need === "string" ? need : need ? "total" : need === 0 ? "free" : "found";
    const verdict = say(`map.route.${code}`, { need: need ?? "" });
    lines.push(say("map.route.summary", { verdict, spaces: points.length - 1, doors: doors.length }));
  }
  return lines;
}

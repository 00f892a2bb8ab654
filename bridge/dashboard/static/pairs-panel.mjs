/** Who sees whom as a table, and the reasons for one pair. */

import { byId, fill, make, offer, onChoice, onClick } from "./dom.mjs";
import { FIRST_LOOK } from "./sample-scene.mjs";
import { changed, isBystander, on, state, want, wish } from "./state.mjs";
import { pin } from "./socket.mjs";
import { language, line, say, term, word } from "./words.mjs";

const STATES = ["observed", "hidden", "undetected", "unnoticed"];
const FEW_ROWS = 10; // with more, those whose senses reach nobody are folded away, as bystanders always are
let showsIdle = false;
let pairShown = "";

onClick("idle", () => {
  showsIdle = !showsIdle;
  changed("verdicts");
});
onClick("pair-close", () => {
  (openCell() ?? byId("map")).focus();
  want({ pair: null });
});
onChoice("pin", (pinned) => state.pair && pin(state.pair, pinned || null));
on("verdicts tokens wish language", showTable);
on("pair tokens language", showPair);

/** @param {string} id */
const nameOf = (id) => state.tokens.get(id)?.name ?? "";

/** @returns {HTMLElement | null} */
const openCell = () => byId("pairs").querySelector("[aria-pressed=true]");

/** @param {State} kind */
const stateSign = (kind) => make(`span.sign.${kind}`);

/** @param {State} kind */
const stateWord = (kind) => make(`span.state.${kind}`, {}, term(`state.${kind}`));

function showTable() {
  const { targets = [], cells = {}, isCut = false } = state.verdicts ?? {};
  const columns = targets.map((target) => new Map(Object.entries(cells[target])));
  const everyone = [...new Set(columns.flatMap((column) => [...column.keys()]))];
  const isNeutral = (/** @type {string} */ id) => state.tokens.get(id)?.side === "neutral";
  const hasMany = everyone.filter((id) => !isNeutral(id)).length > FEW_ROWS;
  const idle = everyone.filter((id) => columns.every((column, index) => {
    const cell = column.get(id);
    if (isNeutral(id)) return !cell || cell.state === "unnoticed" || !state.tokens.get(targets[index])?.sneak;
    return hasMany && (!cell || (cell.state === "unnoticed" && !cell.isInReach));
  }));
  const observers = everyone.filter((id) => showsIdle || !idle.includes(id));
  observers.sort((a, b) => Number(isNeutral(a)) - Number(isNeutral(b))
    || nameOf(a).localeCompare(nameOf(b), language, { numeric: true }) || a.localeCompare(b));

  const heads = targets.map((id) => make("th", { scope: "col", title: nameOf(id) }, nameOf(id)));
  const rows = observers.map((observer) => make(
    "tr", {}, make("th", { scope: "row", title: nameOf(observer) }, nameOf(observer)),
    ...targets.map((target, index) => make("td", {}, cellButton(observer, target, columns[index].get(observer)))),
  ));
  const corner = make("th.corner", { scope: "col" }, term("column.observer"));
  const head = make("thead", {}, make("tr", {}, corner, ...heads));
  fill(byId("pairs"), rows.length ? [head, make("tbody", {}, ...rows)] : []);
  const isEmpty = state.isSample && !state.tokens.size;
  const note = isCut ? "cut" : rows.length ? "key" : targets.length ? "alone" : isEmpty ? "empty" : "none";
  byId("pairs-note").textContent = state.verdicts && !(note === "alone" && idle.length) ? say(`pairs.${note}`) : "";
  byId("idle").hidden = !idle.length;
  byId("idle").textContent = say(showsIdle ? "pairs.fewer" : "pairs.more", { count: idle.length });
}

/**
 * @param {string} observer
 * @param {string} target
 * @param {Cell | undefined} cell
 */
function cellButton(observer, target, cell) {
  if (!cell) return make("span.muted", {}, "–");
  const isOpen = wish.pair?.[0] === observer && wish.pair[1] === target;
  const isPinned = Object.hasOwn(state.tokens.get(target)?.pins ?? {}, observer);
  const numbers = cell.perception === null ? "" : `${cell.stealth ?? "–"} : ${cell.perception}`;
  const attributes = {
    "data-key": `${observer} ${target}`,
    "aria-pressed": String(isOpen),
    click: () => want({ pair: isOpen ? null : [observer, target] }),
  };
  const words = isPinned ? say("pairs.pinned") : cell.isInReach ? numbers : say("pairs.out-of-reach");
  if (isBystander(observer) && cell.state !== "unnoticed" && !isPinned && state.tokens.get(target)?.sneak) {
    const remark = make("small", {}, say("pairs.harmless"));
    return make("button.cell.passing", attributes, make("span.state", {}, term(`state.${cell.state}`)), remark);
  }
  const note = make("small", {}, stateSign(cell.state), words);
  return make(`button.cell.${cell.state}`, attributes, stateWord(cell.state), note);
}

function showPair() {
  const { pair } = state;
  byId("pair").hidden = !pair;
  const isNew = pairShown !== (pairShown = pair ? `${pair.observer} ${pair.target}` : "");
  if (!pair) return;
  const { stealth, perception } = pair;
  const names = `${nameOf(pair.observer)} → ${nameOf(pair.target)} `;
  fill(byId("pair-title"), [names, stateSign(pair.state), stateWord(pair.state)]);
  byId("pair-meaning").textContent = say(`meaning.${pair.state}`);
  const hasSum = pair.isInReach && stealth !== null && perception !== null;
  byId("pair-sum").textContent = hasSum ? say("pair.sum", { stealth, perception }) : "";
  fill(byId("reasons"), pair.reasons.map((reason) => make("li", {}, word(reason))));
  byId("pair-lines").textContent = aboutLines(pair);
  byId("pinning").hidden = !pair.canPin;
  const states = STATES.map((each) => /** @type {[string, string]} */ ([each, term(`state.${each}`)]));
  offer("pin", [["", say("pair.unpinned")], ...states], state.tokens.get(pair.target)?.pins[pair.observer] ?? null);
  // The pair that is open at first must not scroll the page away from its top.
  if (isNew && wish.pair !== FIRST_LOOK.pair) byId("pair").scrollIntoView({ block: "nearest" });
}

/** @param {Pair} pair */
function aboutLines({ lines, light }) {
  const stoppers = lines.filter((each) => each.stoppedBy !== null).map(({ stoppedBy }) => {
    const wall = state.walls.get(stoppedBy ?? "");
    return wall ? `wall.${wall.kind}` : "pair.other-stopper";
  });
  const things = [...new Set(stoppers)].map((code) => (
    line("pair.stopper", { thing: line(code), count: stoppers.filter((each) => each === code).length })
  ));
  const passing = say("pair.lines", { count: lines.length - stoppers.length, light: term(`light.${light}`) });
  return things.length ? `${passing} ${say("pair.stopped", { things })}` : passing;
}

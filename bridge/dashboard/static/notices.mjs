/** What the page says in passing: notices, the map's caption, and the timeline of findings. */

import { byId, fill, make } from "./dom.mjs";
import { heatLines } from "./heat.mjs";
import { sample } from "./sample-link.mjs";
import { isPathfinder } from "./sheet-traits.mjs";
import { isBystander, notify, on, selectedToken, state, want, wish } from "./state.mjs";
import { language, line, say, word } from "./words.mjs";

on("notices wish language", () => {
  fill(byId("notices"), [
    state.isLost && make("p", {}, say("lost")),
    ...state.notices.map((notice) => make("p", {}, word(notice))),
    state.notices.length > 0 && make("button", { click: () => notify() }, say("dismiss")),
  ]);
});

on("scene wish heat route light tokens verdicts sample language", () => {
  const token = selectedToken();
  const lines = [...(wish.viewAs && token ? [line("map.view-as", { name: token.name })] : []), ...heatLines()];
  const isFresh = state.isSample && sample.scene.nameCode && !sample.isTouched;
  if (!lines.length && state.scene?.isUnlit) lines.push(line("unlit"), ...state.isSample ? [line("sample.unlit")] : []);
  if (!lines.length && state.isSample && token && lacksScore()) {
    lines.push(line(isPathfinder() ? "sample.no-initiative" : "sample.no-total", { name: token.name }));
  }
  if (!lines.length && isFresh) lines.push(line("sample.hint"));
  fill(byId("caption"), lines.length ? [lines.map(word).join(" ")] : []);
  byId("lighting").hidden = !state.isLighting;
});

on("findings scene tokens verdicts language", () => {
  const clock = new Intl.DateTimeFormat(language, { timeStyle: "short", hourCycle: "h23" });
  const findings = state.findings.filter(({ scene }) => !state.isSample || scene === wish.scene);
  const entries = runsOf([...untold(findings), ...findings].reverse()).map(([finding, ...alike]) => {
    const { number, time, scene, observer, target, how } = finding;
    const tokenOf = (/** @type {string} */ id) => (scene === state.scene?.id ? state.tokens.get(id) : undefined);
    const [finder, found] = [tokenOf(observer), tokenOf(target)];
    const isPassing = finder && isBystander(observer);
    const names = say(isPassing ? "timeline.in-passing" : "timeline.found", {
      observer: `${finder?.name ?? finding.observerName}${alike.length ? ` ×${alike.length + 1}` : ""}`,
      target: found?.name ?? finding.targetName,
    });
    const opens = { "data-key": `${number} ${observer} ${target}`, click: () => want({ pair: [observer, target] }) };
    const title = how ? `${names}:` : names; // or a line could begin with the colon
    const who = finder && found ? make("button.link", opens, title) : make("b", {}, title);
    const words = [how && ` ${word(how)}`, isPassing ? ` ${say("timeline.harmless")}` : null];
    const when = make("time", {}, time ? clock.format(time * 1000) : say("timeline.earlier"));
    return make(isPassing ? "li.muted" : "li", {}, when, make("span", {}, who, ...words));
  });
  fill(byId("timeline"), entries.length ? entries : [make("li.muted", {}, say("timeline.none"))]);
});

/**
 * What stands found from before a reload or a restart, of which the service has no entry.
 * @param {Finding[]} findings
 * @returns {Finding[]}
 */
function untold(findings) {
  const scene = state.scene?.id ?? "";
  const told = new Set(findings.map((each) => `${each.scene} ${each.observer} ${each.target}`));
  return Object.entries(state.verdicts?.cells ?? {}).flatMap(([target, column]) => (
    Object.entries(column).flatMap(([observer, cell]) => {
      const [finder, found] = [state.tokens.get(observer), state.tokens.get(target)];
      if (!finder || !found?.sneak || !["observed", "hidden"].includes(cell.state)) return [];
      if (isBystander(observer) || observer in found.pins || told.has(`${scene} ${observer} ${target}`)) return [];
      const names = { observerName: finder.name, targetName: found.name };
      return [{ number: 0, time: 0, scene, observer, target, how: null, ...names }];
    })
  ));
}

/** Whether the selected token sneaks with no roll, and gets no number from cover against anyone who senses it. */
function lacksScore() {
  const cells = Object.values(state.verdicts?.cells[wish.selected ?? ""] ?? {}).filter((cell) => cell.isInReach);
  const sneak = selectedToken()?.sneak;
  if (isPathfinder() && typeof sneak?.initiative === "number") return false;
  return sneak?.result === null && cells.length > 0 && cells.every((cell) => cell.stealth === null);
}

/**
 * Creatures of one name that find a token at once, as a crowd does, share an entry.
 * @param {Finding[]} findings
 */
function runsOf(findings) {
  const keyOf = (/** @type {Finding} */ each) => JSON.stringify([each.observerName, each.target, each.how]);
  /** @type {Finding[][]} */
  const runs = [];
  for (const finding of findings) {
    const run = runs.at(-1);
    const isAlike = run && keyOf(run[0]) === keyOf(finding) && run[0].time - finding.time < 1;
    if (isAlike && run.every(({ observer }) => observer !== finding.observer)) run.push(finding);
    else runs.push([finding]);
  }
  return runs;
}

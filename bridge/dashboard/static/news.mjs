/** What the page says in passing: notices, the map's caption, and the timeline of findings. */

import { byId, fill, make } from "./dom.mjs";
import { heatLines } from "./heat.mjs";
import { sample } from "./sample-link.mjs";
import { notify, on, selectedToken, state, want, wish } from "./state.mjs";
import { language, line, say, word } from "./words.mjs";

on("notices wish language", () => {
  fill(byId("notices"), [
    state.isLost && make("p", {}, say("lost")),
    ...state.notices.map((notice) => make("p", {}, word(notice))),
    state.notices.length > 0 && make("button", { click: () => notify() }, say("dismiss")),
  ]);
});

on("scene wish heat light tokens sample language", () => {
  const token = selectedToken();
  const lines = [...(wish.viewAs && token ? [line("map.view-as", { name: token.name })] : []), ...heatLines()];
  const isFresh = state.isSample && sample.scene.nameCode && !sample.isTouched;
  if (!lines.length && state.scene?.isUnlit) lines.push(line("unlit"));
  if (!lines.length && isFresh) lines.push(line("sample.hint"));
  fill(byId("caption"), lines.length ? [lines.map(word).join(" ")] : []);
  byId("lighting").hidden = !state.isLighting;
});

on("findings scene tokens language", () => {
  const clock = new Intl.DateTimeFormat(language, { timeStyle: "short", hourCycle: "h23" });
  const findings = state.findings.filter(({ scene }) => !state.isSample || scene === wish.scene);
  const entries = findings.toReversed().map((finding) => {
    const { time, scene, observer, target, how } = finding;
    const isHere = scene === state.scene?.id;
    const nameOf = (/** @type {string} */ id) => (isHere ? state.tokens.get(id)?.name : undefined);
    const names = `${nameOf(observer) ?? finding.observer_name} → ${nameOf(target) ?? finding.target_name}`;
    const opens = { "data-key": String(finding.number), click: () => want({ pair: [observer, target] }) };
    const who = nameOf(observer) && nameOf(target) ? make("button.link", opens, names) : make("b", {}, names);
    return make("li", {}, make("time", {}, clock.format(time * 1000)), make("span", {}, who, how && ` ${word(how)}`));
  });
  fill(byId("timeline"), entries.length ? entries : [make("li.muted", {}, say("timeline.none"))]);
});

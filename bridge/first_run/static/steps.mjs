/** The ticks, and the steps that only tell: the start, the pairing code and the link. */

import { byId, onClick } from "../../dashboard/static/dom.mjs";
import { language, word } from "../../dashboard/static/words.mjs";
import { isHosted, runsOurs } from "./module-step.mjs";
import { known, onState, showAgain } from "./service.mjs";
import { own, show, write } from "./showing.mjs";

/** @type {{code: string | null, outcome: string} | null} */
let copied = null;

onClick("copy", async () => {
  const code = byId("code").textContent;
  const outcome = await navigator.clipboard.writeText(code ?? "").then(() => "copied", () => "not-copied");
  if (outcome !== "copied") getSelection()?.selectAllChildren(byId("code"));
  copied = { code, outcome };
  showAgain();
});

onState(showTicks);
onState(showStart);
onState(showCode);
onState(showLink);

/** @param {FirstRun} state */
function showTicks(state) {
  const { isReady, module, login, paired, linked } = state;
  const isInstalled = !isHosted() && module?.condition === "same" && !module.isUnused;
  const steps = Object.entries({
    start: isReady && !known.isLost,
    module: isInstalled || (runsOurs(state) && (isHosted() || module?.condition !== "older")),
    pair: paired.length > 0 && (!login || login.stage === "signed-in" || linked.length > 0),
    play: runsOurs(state) && !known.isLost,
  });
  // The start needs nothing of the GM, who can install meanwhile.
  const [next] = steps.slice(1).find(([, isDone]) => !isDone) ?? [];
  for (const [index, [id, isDone]] of steps.entries()) {
    const tick = /** @type {HTMLElement} */ (byId(id).querySelector(".tick"));
    byId(id).classList.toggle("done", isDone);
    byId(id).ariaCurrent = id === next ? "step" : null;
    tick.textContent = isDone ? "✓" : String(index + 1);
    tick.ariaLabel = word(own(isDone ? "done" : "to-do"));
  }
}

/** @param {FirstRun} state */
function showStart({ isReady, compiled, version }) {
  show({ compiling: !isReady && !known.isLost });
  const stage = isReady ? "ready" : compiled === null ? "loading" : "compiling";
  write("start-status", !known.isLost && own(`start.${stage}`, { version }));
  if (compiled === null) return;
  byId("progress").setAttribute("value", String(compiled));
  write("percent", compiled.toLocaleString(language, { style: "percent" }));
}

/** @param {FirstRun} state */
function showCode({ pairingWords, paired, login, isReady }) {
  // Until then, the line would lack the account.
  const awaitsLogin = login && login.stage !== "signed-in" && login.stage !== "retrying";
  const code = pairingWords && !awaitsLogin && !known.isLost && `/stealth pair ${pairingWords}`;
  show({ pairing: code });
  write("code", code);
  write("copied", copied?.code === code && own(`pair.${copied.outcome}`));
  write(
    "pair-status",
    paired.length > 0 && own("pair.done", { worlds: paired }),
    code && own(paired.length ? "pair.another" : "pair.how"),
    !paired.length && !code && !known.isLost && own(isReady ? "pair.after-login" : "pair.after-start"),
  );
}

/** @param {FirstRun} state */
function showLink({ linked, paired, version }) {
  const unlike = linked.find(({ age }) => age === "older" || age === "newer");
  const worlds = linked.map(({ title }) => title);
  show({ finish: linked.length });
  write("play-status", linked.length ? own("play.linked", { worlds }) : own(paired.length ? "play.open" : "play.wait"));
  write("outdated", unlike && own(`play.${unlike.age}`, { world: unlike.title, installed: unlike.version, version }));
}

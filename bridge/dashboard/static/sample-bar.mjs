/** The sample table's controls for the whole scene, and the opening of a file. */

import { byId, field, offer, onChoice, onClick } from "./dom.mjs";
import { LIGHTS } from "./light.mjs";
import { camera } from "./map.mjs";
import { addToken, setAmbient, setDarkness } from "./sample-edits.mjs";
import { load, play, sample, setFlags, startOver } from "./sample-link.mjs";
import { CREATURES, sampleScene } from "./sample-scene.mjs";
import { notify, on, select, state } from "./state.mjs";
import { showSample } from "./worlds.mjs";
import { line, rulesName, say, setup, term } from "./words.mjs";

onChoice("rules", (rules) => {
  Object.assign(sample, { rules, isTouched: true });
  // What was found under other rules would stay found, and hide the difference.
  for (const token of sample.scene.tokens) setFlags(token, { memory: null, seenBy: null });
  play();
});
byId("darkness").addEventListener("input", () => setDarkness(field("darkness").valueAsNumber));
onChoice("ambient", (ambient) => setAmbient(ambient || null));
onClick("add", () => {
  const middle = camera.toScene(camera.width / 2, camera.height / 2);
  if (state.scene) select(addToken(field("creature").value, middle, state.scene));
});
onClick("reset", () => {
  notify();
  startOver();
});
onClick("open", () => byId("file").click());
onChoice("file", () => {
  open(field("file").files?.[0]);
  field("file").value = "";
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  byId("drop").hidden = !event.dataTransfer?.types.includes("Files");
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) byId("drop").hidden = true;
});
addEventListener("drop", (event) => {
  event.preventDefault();
  byId("drop").hidden = true;
  open(event.dataTransfer?.files[0]);
});

on("language", () => {
  if (sample.scenes.length) play();
});

on("scene wish sample language", () => {
  byId("sample-bar").hidden = byId("reset").hidden = !state.isSample;
  offer("rules", setup.ruleSets.map((rules) => [rules, rulesName(rules)]), sample.rules);
  const creature = field("creature").value || "guard";
  offer("creature", Object.keys(CREATURES).map((kind) => [kind, say(`name.${kind}`)]), creature);
  const lights = LIGHTS.map((light) => /** @type {[string, string]} */ ([light, term(`light.${light}`)]));
  offer("ambient", [["", say("sample.ambient-own")], ...lights], state.scene?.ambient ?? null);
  if (state.scene && !byId("darkness").matches(":active")) field("darkness").valueAsNumber = state.scene.darkness;
});

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  notify(line("sample.reading", { name: file.name }));
  /** @type {Data} */
  let answer;
  try {
    answer = await (await fetch("dashboard/read", { method: "POST", body: file })).json();
  } catch {
    answer = { line: line("sample.unread", { name: file.name }) };
  }
  if (answer.line) return notify(answer.line);
  notify();
  for (const scene of answer.scenes) scene.name ||= file.name;
  sample.isTouched = true;
  load([...answer.scenes, sampleScene()]);
  showSample();
}

/** The sample table's controls for the whole scene. */

import { ask } from "./asking.mjs";
import { byId, field, offer, onChoice, onClick } from "./dom.mjs";
import { LIGHTS } from "./light.mjs";
import { camera } from "./map.mjs";
import { addToken, setAmbient, setDarkness } from "./sample-edits.mjs";
import { addLight, selectLight } from "./sample-lights.mjs";
import { play, sample, setFlags, startOver } from "./sample-link.mjs";
import { CREATURES } from "./sample-scene.mjs";
import { notify, on, select, state } from "./state.mjs";
import { rulesName, say, setup, term } from "./words.mjs";

const LIGHT = "light";

onChoice("rules", (rules) => {
  Object.assign(sample, { rules, isTouched: true });
  // What was found under other rules would stay found, and hide the difference.
  for (const token of sample.scenes.flatMap((scene) => scene.tokens)) setFlags(token, { memory: null, seenBy: null });
  play();
});
byId("darkness").addEventListener("input", () => setDarkness(field("darkness").valueAsNumber));
onChoice("ambient", (ambient) => setAmbient(ambient || null));
onClick("add", () => {
  const [kind, middle] = [field("creature").value, camera.toScene(camera.width / 2, camera.height / 2)];
  if (!state.scene) return;
  if (kind === LIGHT) selectLight(addLight(middle, state.scene));
  else select(addToken(kind, middle, state.scene));
});
onClick("reset", async () => {
  if (sample.isTouched && !await ask(say("reset.question", { name: sample.scene.name }), "sample.reset")) return;
  notify();
  startOver();
});

on("language", () => {
  if (sample.scenes.length) play();
});

on("scene wish sample language", () => {
  for (const id of ["sample-bar", "reset", "save"]) byId(id).hidden = !state.isSample;
  offer("rules", setup.ruleSets.map((rules) => [rules, rulesName(rules)]), sample.rules);
  const creature = field("creature").value || "guard";
  offer("creature", [...Object.keys(CREATURES), LIGHT].map((kind) => [kind, say(`name.${kind}`)]), creature);
  const lights = LIGHTS.map((light) => /** @type {[string, string]} */ ([light, term(`light.${light}`)]));
  offer("ambient", [["", say("sample.ambient-own")], ...lights], state.scene?.ambient ?? null);
  if (state.scene && !byId("darkness").matches(":active")) field("darkness").valueAsNumber = state.scene.darkness;
});

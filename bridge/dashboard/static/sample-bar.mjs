/** The sample table's controls for the whole scene. */

import { ask } from "./asking.mjs";
import { byId, field, offer, onChoice, onClick } from "./dom.mjs";
import { LIGHTS } from "./light.mjs";
import { camera } from "./map.mjs";
import { picturesOf } from "./picture.mjs";
import { clearCards, post } from "./sample-cards.mjs";
import { addToken, setAmbient, setDarkness } from "./sample-edits.mjs";
import { addLight, selectLight } from "./sample-lights.mjs";
import { combat, hasRolledInitiative, judgeBy, load, play, progress, sample, startOver } from "./sample-link.mjs";
import { CREATURES, FIRST_LOOK, sampleScene } from "./sample-scene.mjs";
import { changed, notify, on, select, state, want, wish } from "./state.mjs";
import { line, rulesName, say, setup, term } from "./words.mjs";

const LIGHT = "light";

onChoice("rules", async (rules) => {
  const { scene } = sample;
  const hasPlay = progress.get(scene) === "played" || combat() || scene.tokens.some(hasRolledInitiative);
  const question = say("switching.question", { name: scene.name, rules: rulesName(rules) });
  if ((hasPlay && !await ask(question, "switching.switch")) || scene !== sample.scene) return changed("sample");
  sample.isTouched = true;
  // It would take the room of the cards that the new rules bring.
  if (wish.pair === FIRST_LOOK.pair) want({ pair: null });
  post({ lines: [line("cards.new-rules", { rules: { code: `module.ruleSet.${rules}`, args: {} } })] });
  judgeBy(rules);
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
  const { scene } = sample;
  const hasPicture = Object.keys(picturesOf(scene)).length > 0;
  const question = [say("reset.question", { name: scene.name }), ...hasPicture ? [say("reset.picture")] : []].join(" ");
  if ((progress.has(scene) && !await ask(question, "sample.reset")) || scene !== sample.scene) return;
  notify();
  clearCards();
  startOver();
});
onClick("close", async () => {
  const { scene } = sample;
  if (!await ask(say("closing.question", { name: scene.name }), "closing.close") || scene !== sample.scene) return;
  byId("scene").focus();
  clearCards();
  sample.isTouched = true;
  sample.scenes = sample.scenes.filter((each) => each !== scene);
  if (sample.scenes.length) play(sample.scenes[0]);
  else load([sampleScene()]);
});

on("language", () => {
  if (sample.scenes.length) play();
});

on("scene wish sample language", () => {
  for (const id of ["sample-bar", "reset", "save"]) byId(id).hidden = !state.isSample;
  byId("close").hidden = !state.isSample || (sample.scenes.length === 1 && Boolean(sample.scene.nameCode));
  offer("rules", setup.ruleSets.map((rules) => [rules, rulesName(rules)]), sample.rules);
  const creature = field("creature").value || "guard";
  offer("creature", [...Object.keys(CREATURES), LIGHT].map((kind) => [kind, say(`name.${kind}`)]), creature);
  const lights = LIGHTS.map((light) => /** @type {[string, string]} */ ([light, term(`light.${light}`)]));
  offer("ambient", [["", say("sample.ambient-own")], ...lights], state.scene?.ambient ?? null);
  if (state.scene && !byId("darkness").matches(":active")) field("darkness").valueAsNumber = state.scene.darkness;
});

/** Chooses the world and the scene: a linked world if there is one, and otherwise the sample. */

import { byId, offer, onChoice } from "./dom.mjs";
import { isUsed } from "./keeping.mjs";
import { connect, load, play, sample } from "./sample-link.mjs";
import { FIRST_LOOK, sampleScene } from "./sample-scene.mjs";
import { changed, on, state, want, wish } from "./state.mjs";
import { rulesName, say } from "./words.mjs";

const SAMPLE = "sample";
let isChosen = false;

// A reload stays at the rehearsal that this tab was working on, even while a world is linked.
if (history.state?.isRehearsing && sample.isTouched) {
  isChosen = true;
  showSample();
}

onChoice("table", (table) => {
  isChosen = true;
  if (table === SAMPLE) showSample();
  else showWorld(table);
});

onChoice("scene", (id) => {
  if (state.isSample) play(sample.scenes.find((scene) => scene._id === id));
  else show(wish.table, id);
});

on("worlds sample wish scene keeping language", () => {
  const { worlds } = state;
  if (!worlds) return;
  const isRehearsing = state.isSample && sample.isTouched && (isUsed || isChosen);
  if (isRehearsing !== history.state?.isRehearsing) history.replaceState({ isRehearsing }, "");
  const isFree = !isChosen && !isRehearsing;
  if (isFree && worlds.length && !worlds.some(({ table }) => table === wish.table)) showWorld(worlds[0].table);
  else if (!wish.table && !state.isSample) showSample();

  const scenes = state.isSample
    ? sample.scenes.map(({ _id, name }) => ({ id: _id, name: String(name ?? "") }))
    : worlds.find(({ table }) => table === wish.table)?.scenes ?? [];
  if (state.isSample) show(sample.table, sample.scene._id);
  else if (scenes.length && !scenes.some(({ id }) => id === wish.scene)) show(wish.table, scenes[0].id);

  const titles = worlds.map(({ table, title }) => /** @type {[string, string]} */ ([table, title || say("unnamed")]));
  offer("table", [...titles, [SAMPLE, say("sample.title")]], state.isSample ? SAMPLE : wish.table);
  offer("scene", scenes.map(({ id, name }) => [id, name || say("unnamed")]), wish.scene);
  byId("rules-name").textContent = state.scene && !state.isSample ? rulesName(state.scene.rules) : "";
  byId("waiting").hidden = state.isSample || state.scene !== null;
});

export function showSample() {
  state.isSample = true;
  if (!sample.scenes.length) load([sampleScene()]);
  connect();
  changed("sample");
}

/** @param {string} table */
function showWorld(table) {
  state.isSample = false;
  show(table, null);
}

/**
 * @param {string | null} table
 * @param {string | null} scene
 */
function show(table, scene) {
  if (scene !== wish.scene) {
    want({ table, scene, selected: null, pair: null, viewAs: false, heat: false, to: null });
    if (state.isSample && sample.scene.nameCode) want(FIRST_LOOK);
  } else if (table !== wish.table) {
    want({ table });
  }
}

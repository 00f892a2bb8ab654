/** Keeps the rehearsal with the service, and follows what another tab keeps there. Neither writes over the other. */

import { byId, fill, make } from "./dom.mjs";
import { pictureFiles, picturesOf } from "./picture.mjs";
import { originals, play, progress, sample } from "./sample-link.mjs";
import { changed, on, state } from "./state.mjs";
import { line, say, word } from "./words.mjs";

export const VERSION = 1;
const ROUTE = "dashboard/rehearsal";
const REVISION = "Rehearsal-Revision";
const [NO_NEWS, OVERTAKEN, PICTURES_MISSING] = [204, 409, 424];
const REST_MS = 250;
const LOOK_MS = 2000;
const CONFLICT = line("keeping.conflict");
const UNREACHED = line("keeping.unreached");

/** Whether the GM has used this tab since it took the kept rehearsal. A tab that is merely open keeps nothing. */
export let isUsed = false;
let revision = "";
let keptText = "";
/** @type {Line | null} */
let trouble = null;
let isBusy = false;
let isDue = false;

for (const type of ["pointerdown", "click", "keydown", "input", "change", "drop"]) {
  addEventListener(type, () => {
    if (!isUsed) keptText = asText();
    isUsed = true;
  }, { capture: true });
}

on("document", settle);
// A hidden tab draws no frames, and so hears of no change.
document.addEventListener("visibilitychange", settle);
setInterval(() => {
  if (!document.hidden || isUsed) settle();
}, LOOK_MS);
addEventListener("beforeunload", (event) => {
  if (!unkept()) return;
  event.preventDefault();
  settle();
});

on("keeping sample wish language", () => {
  const choice = (/** @type {string} */ code, /** @type {() => void} */ click) => make("button", { click }, say(code));
  const isShown = trouble && (unkept() || (state.isSample && trouble !== UNREACHED));
  fill(byId("keeping"), trouble && isShown
    ? [
        make("p", {}, word(trouble)),
        trouble === CONFLICT && choice("keeping.this", keepThis),
        trouble === CONFLICT && choice("keeping.other", takeOther),
      ]
    : []);
  byId("kept").hidden = !state.isSample;
  // It holds its place, or the first drag could wrap the header and shift the map under the pointer.
  byId("kept").style.visibility = revision && !trouble ? "visible" : "hidden";
});

await exchange();

function asText() {
  const scenes = sample.scenes.map((scene) => (
    { scene, original: originals.get(scene), pictures: picturesOf(scene), progress: progress.get(scene) }
  ));
  return JSON.stringify({ version: VERSION, current: sample.scene._id, cards: sample.cards, scenes });
}

/** The rehearsal, if it has changes that are not kept. */
function unkept() {
  const text = isUsed && sample.isTouched ? asText() : keptText;
  return text === keptText ? null : text;
}

async function settle() {
  isDue = true;
  if (isBusy) return;
  isBusy = true;
  while (isDue) {
    isDue = false;
    await exchange();
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }
  isBusy = false;
}

async function exchange() {
  const text = unkept();
  trouble = await (text ? keep(text) : follow()).catch(() => UNREACHED);
  changed("keeping");
}

/**
 * @param {string} text
 * @returns {Promise<Line | null>} What went wrong.
 */
async function keep(text) {
  const response = await fetch(ROUTE, { method: "PUT", body: text, headers: { [REVISION]: revision } });
  if (response.status === PICTURES_MISSING) {
    for (const id of (await response.json()).missing) {
      const sent = await fetch(`${ROUTE}/${id}`, { method: "PUT", body: pictureFiles.get(id) });
      if (!sent.ok) return troubleWith(sent);
    }
    return keep(text);
  }
  if (!response.ok) return troubleWith(response);
  [revision, keptText] = [response.headers.get(REVISION) ?? "", text];
  return null;
}

/** @returns {Promise<Line | null>} What went wrong. */
async function follow() {
  const response = await fetch(ROUTE, { headers: { [REVISION]: revision } });
  if (!response.ok) return troubleWith(response);
  const fresh = response.headers.get(REVISION) ?? "";
  if (response.status === NO_NEWS) {
    if (!fresh) revision = ""; // somebody has deleted the file
    return null;
  }
  const kept = await response.json();
  for (const id of kept.scenes.flatMap((/** @type {Data} */ { pictures }) => Object.values(pictures))) {
    const file = pictureFiles.has(id) ? null : await fetch(`${ROUTE}/${id}`);
    if (file?.ok) pictureFiles.set(id, await file.blob());
  }
  if (unkept()) return CONFLICT; // changed while we waited
  take(kept);
  [revision, isUsed] = [fresh, false];
  return null;
}

/** @param {Response} response */
const troubleWith = async (response) => (response.status === OVERTAKEN ? CONFLICT : (await response.json()).line);

/** @param {Data} kept */
function take({ current, cards = [], scenes }) {
  sample.scenes = scenes.map((/** @type {Data} */ { scene, original, pictures, progress: done }) => {
    if (done) progress.set(scene, done);
    originals.set(scene, original);
    Object.assign(picturesOf(scene), pictures);
    return scene;
  });
  Object.assign(sample, { cards, isTouched: true });
  play(sample.scenes.find((scene) => scene._id === current) ?? sample.scenes[0]);
}

async function keepThis() {
  const response = await fetch(ROUTE, { method: "HEAD" }).catch(() => null);
  revision = response?.headers.get(REVISION) ?? revision;
  byId("save").focus();
  settle();
}

function takeOther() {
  keptText = asText();
  byId("save").focus();
  settle();
}

/** The buttons that give the map a picture or take it away, and what is to be said of the last one. */

import { ask } from "./asking.mjs";
import { byId, field, fill, onChoice, onClick } from "./dom.mjs";
import { levelShown, picturesOf, readPicture } from "./picture.mjs";
import { sample } from "./sample-link.mjs";
import { changed, notify, on, state } from "./state.mjs";
import { line, say, word } from "./words.mjs";

const MOST_STRETCH = 1.03;
const LONGEST_NAME = 100;
/** @type {{scene: string, note: Line} | null} */
let told = null;

onClick("picture", () => byId("picture-file").click());
onChoice("picture-file", () => {
  const [file] = field("picture-file").files ?? [];
  if (file) choosePicture(file);
  field("picture-file").value = "";
});
onClick("picture-dismiss", () => {
  byId("picture").focus();
  tellOfPicture(null);
});
onClick("picture-remove", async () => {
  const [pictures, level] = [picturesOf(sample.scene), levelShown()];
  if (!await ask(say("picture.remove-question"), "token.remove")) return;
  delete pictures[level];
  byId("picture").focus();
  tellOfPicture(null);
});

on("scene sample wish document language", () => {
  const note = state.isSample && told?.scene === sample.scene._id ? told?.note : undefined;
  byId("picture-buttons").hidden = !state.isSample;
  byId("picture-remove").hidden = !picturesOf(sample.scene)[levelShown()];
  byId("picture-note").className = /wanted|reading/.test(note?.code ?? "") ? "muted" : "problem";
  fill(byId("picture-note"), note ? [word(note)] : []);
});

/**
 * Names the file that an exported scene had for its picture.
 * @param {Data} scene
 */
export function pictureWanted(scene) {
  const path = scene.levels?.[0]?.background?.src ?? scene.background?.src ?? scene.img;
  if (typeof path !== "string" || !path || Object.keys(picturesOf(scene)).length) return null;
  // Unlike `decodeURIComponent`, this takes a stray % as it is.
  const name = new URLSearchParams(`name=${path.split("/").at(-1)?.replace(/[&+]/g, encodeURIComponent)}`).get("name");
  return line("picture.wanted", { name: name?.slice(0, LONGEST_NAME) ?? "" });
}

/** @param {Line | null} note */
export function tellOfPicture(note) {
  told = note && { scene: sample.scene._id, note };
  changed("document");
}

/** @param {File} file */
export async function choosePicture(file) {
  if (!state.isSample) return notify(line("picture.only-sample"));
  const [{ name }, { scene }] = [file, sample];
  tellOfPicture(line("sample.reading", { name }));
  const read = await readPicture(file, name);
  if ("problem" in read) return tellOfPicture(read.problem);
  tellOfPicture(null);
  const [pictures, level] = [picturesOf(scene), levelOf(scene)];
  if (pictures[level] && !await ask(say("picture.replace-question", { name }), "opening.instead")) return;
  pictures[level] = read.id;
  sample.isTouched = true;
  const stretch = read.ratio * scene.height / scene.width;
  const isStretched = Math.max(stretch, 1 / stretch) > MOST_STRETCH;
  tellOfPicture(isStretched ? line("picture.stretched", { name, width: scene.width, height: scene.height }) : null);
}

/**
 * The level that shows, or will show: a picture that came with its map is here before the service has answered.
 * @param {Data} scene
 * @returns {string}
 */
const levelOf = (scene) => (state.scene?.id === scene._id ? levelShown() : scene.levels?.[0]?._id ?? "");

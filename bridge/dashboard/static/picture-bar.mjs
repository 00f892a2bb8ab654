/** The buttons that give the map a picture or take it away. */

import { ask } from "./asking.mjs";
import { byId, field, onChoice, onClick } from "./dom.mjs";
import { tellOfFile } from "./file-note.mjs";
import { levelShown, picturesOf, readPicture } from "./picture.mjs";
import { sample } from "./sample-link.mjs";
import { on, state } from "./state.mjs";
import { line, say } from "./words.mjs";

const MOST_STRETCH = 1.03;
const LONGEST_NAME = 100;

onClick("picture", () => byId("picture-file").click());
onChoice("picture-file", () => {
  const [file] = field("picture-file").files ?? [];
  if (file) choosePicture(file);
  field("picture-file").value = "";
});
onClick("picture-remove", async () => {
  const [pictures, level] = [picturesOf(sample.scene), levelShown()];
  if (!await ask(say("picture.remove-question"), "token.remove")) return;
  delete pictures[level];
  byId("picture").focus();
  tellOfFile(null);
});

on("scene sample wish document language", () => {
  byId("picture-buttons").hidden = !state.isSample;
  byId("picture-remove").hidden = !picturesOf(sample.scene)[levelShown()];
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

/** @param {File} file */
export async function choosePicture(file) {
  if (!state.isSample) return tellOfFile(line("picture.only-sample"));
  const [{ name }, { scene }] = [file, sample];
  tellOfFile(line("sample.reading", { name }));
  const read = await readPicture(file, name);
  if ("problem" in read) return tellOfFile(read.problem);
  tellOfFile(null);
  const [pictures, level] = [picturesOf(scene), levelOf(scene)];
  if (pictures[level] && !await ask(say("picture.replace-question", { name }), "opening.instead")) return;
  pictures[level] = read.id;
  sample.isTouched = true;
  const stretch = read.ratio * scene.height / scene.width;
  const isStretched = Math.max(stretch, 1 / stretch) > MOST_STRETCH;
  tellOfFile(isStretched ? line("picture.stretched", { name, width: scene.width, height: scene.height }) : null);
}

/**
 * The level that shows, or will show: a picture that came with its map is here before the service has answered.
 * @param {Data} scene
 * @returns {string}
 */
const levelOf = (scene) => (state.scene?.id === scene._id ? levelShown() : scene.levels?.[0]?._id ?? "");

/** Opens a map or a picture at the sample table, and saves the scene in play as a file that `check` reads. */

import { ask } from "./asking.mjs";
import { byId, field, make, onChoice, onClick } from "./dom.mjs";
import { tellOfFile } from "./file-note.mjs";
import { VERSION } from "./keeping.mjs";
import { choosePicture, pictureWanted } from "./picture-bar.mjs";
import { pictureFiles, picturesOf, readPicture } from "./picture.mjs";
import { load, rulings, sample } from "./sample-link.mjs";
import { sampleScene } from "./sample-scene.mjs";
import { changed, notify } from "./state.mjs";
import { showSample } from "./worlds.mjs";
import { line, say, setup } from "./words.mjs";

const EXTENSION = /\.(json|db|uvtt|d[df]2vtt)$/i;

onClick("save", save);
onClick("open", () => byId("file").click());
onChoice("file", () => {
  openAll([...field("file").files ?? []]);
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
  if (!document.querySelector("dialog:modal")) openAll([...event.dataTransfer?.files ?? []]);
});

/** @param {File[]} files A map and its picture may come together. */
async function openAll(files) {
  const isPicture = (/** @type {File} */ file) => /^(image|video)\//.test(file.type);
  for (const file of files.filter((each) => !isPicture(each))) if (!await open(file)) return;
  for (const file of files.filter(isPicture)) await choosePicture(file);
}

/**
 * @param {File} file
 * @returns {Promise<boolean>} Whether it is now in play.
 */
async function open(file) {
  const { name } = file;
  tellOfFile(line("sample.reading", { name }));
  /** @type {{line?: Line, scenes: Data[]} | null} */
  const answer = await fetch("dashboard/read", { method: "POST", body: file })
    .then((response) => response.json())
    .catch(() => null);
  if (!answer || answer.line) {
    tellOfFile(answer?.line ? line("opening.refused", { name, cause: answer.line }) : line("sample.unread", { name }));
    return false;
  }
  const embedded = [];
  for (const scene of answer.scenes) embedded.push(await embeddedPictures(scene.rehearsal?.pictures, name));
  notify();
  tellOfFile(null);

  const question = say("opening.question", { name, maps: sample.scenes.map((scene) => String(scene.name)) });
  const choice = sample.isTouched ? await ask(question, "opening.beside", "opening.instead") : "opening.instead";
  if (!choice) return false;
  setOut(answer.scenes, name, choice === "opening.beside" ? sample.scenes : []);
  for (const [place, { ids }] of embedded.entries()) Object.assign(picturesOf(sample.scenes[place]), ids);
  showSample();
  tellOfFile(embedded.flatMap(({ problems }) => problems)[0] ?? pictureWanted(sample.scene));
  return true;
}

/**
 * @param {Data[]} opened
 * @param {string} fileName
 * @param {Data[]} others Those that stay.
 */
function setOut(opened, fileName, others) {
  const taken = new Set(others.map((scene) => scene.name));
  const scenes = opened.map(({ rehearsal, ...scene }) => {
    const own = scene.name ||= fileName.replace(EXTENSION, "") || fileName;
    // One that names no rule set takes that of the scene in play.
    if (!setup.ruleSets.includes(scene.report?.rules)) scene.report = { v: 1, ...scene.report, rules: sample.rules };
    for (let number = 2; taken.has(scene.name); number++) {
      scene.name = `${own} ${number}`;
      delete scene.nameCode;
    }
    return scene;
  });
  if (!others.length) sample.cards = [];
  sample.isTouched = true;
  load(others.length || scenes.some((scene) => scene.nameCode) ? scenes : [...scenes, sampleScene()]);
  sample.scenes.push(...others);
  changed("document");
}

/**
 * @param {unknown} pictures In base64, by level.
 * @param {string} name Of the file that holds them.
 */
async function embeddedPictures(pictures, name) {
  /** @type {{ids: Record<string, string>, problems: Line[]}} */
  const found = { ids: {}, problems: [] };
  for (const [level, text] of Object.entries(pictures instanceof Object ? pictures : {})) {
    const read = await readPicture(new Blob([fromBase64(text)]), say("picture.embedded", { name }));
    if ("id" in read) found.ids[level] = read.id;
    else found.problems.push(read.problem);
  }
  return found;
}

/** @param {unknown} text Perhaps a data URL. Anything else gives no bytes, and so is no picture. */
function fromBase64(text) {
  try {
    const binary = atob(String(text).replace(/^data:[^,]*,/, ""));
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes;
  } catch {
    return new Uint8Array();
  }
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function toBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(String(reader.result).replace(/^data:[^,]*,/, ""));
    reader.readAsDataURL(file);
  });
}

/** It needs no service, so it is also the way out when the rehearsal cannot be kept. */
async function save() {
  const { scene, rules } = sample;
  /** @type {Record<string, string>} */
  const pictures = {};
  for (const [level, id] of Object.entries(picturesOf(scene))) {
    const file = pictureFiles.get(id);
    if (file) pictures[level] = await toBase64(file);
  }
  const saved = { ...scene, report: { v: 1, rules, options: rulings() }, rehearsal: { version: VERSION, pictures } };
  const href = URL.createObjectURL(new Blob([JSON.stringify(saved, null, 2)], { type: "application/json" }));
  const name = String(scene.name);
  make("a", { href, download: say("saving.file", { name }) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

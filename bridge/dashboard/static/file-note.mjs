/** The one line under the file buttons. It tells of the last map or picture that was chosen. */

import { byId, fill, onClick } from "./dom.mjs";
import { sample } from "./sample-link.mjs";
import { changed, on, state, wish } from "./state.mjs";
import { word } from "./words.mjs";

/** @type {{scene: string | null, note: Line} | null} */
let told = null;

const sceneShown = () => (state.isSample ? sample.scene._id : wish.scene);

onClick("file-dismiss", () => {
  byId("open").focus();
  tellOfFile(null);
});

on("scene sample wish document language", () => {
  const note = told?.scene === sceneShown() ? told?.note : undefined;
  byId("file-note").className = /wanted|reading/.test(note?.code ?? "") ? "muted" : "problem";
  fill(byId("file-note"), note ? [word(note)] : []);
});

/** @param {Line | null} note */
export function tellOfFile(note) {
  told = note && { scene: sceneShown(), note };
  changed("document");
}

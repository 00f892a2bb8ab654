/** The pictures of the sample table's maps: which scene has which, and the one that is drawn now. */

import { newId, originals, sample } from "./sample-link.mjs";
import { changed, on, state } from "./state.mjs";
import { line } from "./words.mjs";

const MEGABYTE = 2 ** 20;
const MOST = { megabytes: 100, side: 20_000, megapixels: 250 };
const KEPT = { megabytes: 8, side: 4096 }; // a larger one would slow every frame, and swell the saved file

/** @type {Map<string, Blob>} By id. */
export const pictureFiles = new Map();
/** @type {WeakMap<Data, Record<string, string>>} By the scene as it was loaded, so that they outlast Start over. */
const pictures = new WeakMap();
/** @type {ImageBitmap | null} */
export let picture = null;
/** @type {Blob | undefined} */
let shownFile;

on("scene sample wish document", async () => {
  const isInPlay = state.isSample && state.scene?.id === sample.scene._id;
  const file = isInPlay ? pictureFiles.get(picturesOf(sample.scene)[levelShown()]) : undefined;
  if (shownFile === (shownFile = file)) return;
  show(null);
  const decoded = file && await createImageBitmap(file).catch(() => null);
  if (decoded && file === shownFile) show(decoded);
});

/** @param {ImageBitmap | null} next */
function show(next) {
  picture?.close();
  picture = next;
  changed("picture", "light");
}

export const levelShown = () => state.scene?.level ?? "";

/**
 * @param {Data} scene
 * @returns {Record<string, string>} Its pictures' ids by level, with "" for a scene that has none. Change it in place.
 */
export function picturesOf(scene) {
  const original = originals.get(scene) ?? scene;
  const own = pictures.get(original) ?? Object.create(null);
  pictures.set(original, own);
  return own;
}

/**
 * @param {Blob} file
 * @param {string} name
 * @returns {Promise<{id: string, ratio: number} | {problem: Line}>}
 */
export async function readPicture(file, name) {
  const tooLarge = { problem: line("picture.too-large", { name, ...MOST }) };
  if (file.size > MOST.megabytes * MEGABYTE) return tooLarge;
  try {
    // A copy, which outlasts the file; and with no type, so that the content counts and not the name.
    const copy = new Blob([await file.arrayBuffer()]);
    const image = await measured(copy);
    const [width, height] = [image.naturalWidth, image.naturalHeight];
    if (Math.max(width, height) > MOST.side || width * height > MOST.megapixels * 1e6) return tooLarge;
    const scale = Math.min(KEPT.side / Math.max(width, height), 1);
    const [resizeWidth, resizeHeight] = [width, height].map((side) => Math.max(Math.round(side * scale), 1));
    const bitmap = await createImageBitmap(copy, { resizeWidth, resizeHeight, resizeQuality: "high" });
    const id = newId();
    pictureFiles.set(id, scale < 1 || copy.size > KEPT.megabytes * MEGABYTE ? await encoded(bitmap) : copy);
    bitmap.close();
    return { id, ratio: width / height };
  } catch {
    return { problem: line("picture.unread", { name }) };
  }
}

/**
 * An image knows its size before it is decoded, which could take gigabytes.
 * @param {Blob} file
 * @returns {Promise<HTMLImageElement>}
 */
function measured(file) {
  const src = URL.createObjectURL(file);
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { src, onload: () => resolve(image), onerror: reject });
  }).finally(() => URL.revokeObjectURL(src));
}

/** @param {ImageBitmap} bitmap */
function encoded(bitmap) {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob({ type: "image/webp", quality: 0.85 });
}

// Marks the traps, secret doors and other clues that this user's characters have been told of.

import { MODULE_ID } from "../core/flags.mjs";
import { marksOf } from "../core/marks.mjs";
import { isEnabled } from "../core/settings.mjs";
import { iconSprite } from "./sprites.mjs";
import { observersOn } from "./view.mjs";

const SHARE_OF_A_SPACE = 0.6;

/** @type {Map<string, PIXI.Container>} */
const drawn = new Map();

/** @returns {Map<string, Stealth.Mark>}  Two characters who know of one trap make one mark. */
function wantedMarks() {
  const { scene } = canvas;
  if (!scene?.tokens.some((token) => marksOf(token).length > 0) || !isEnabled()) return new Map();
  const marks = observersOn(scene).flatMap(marksOf)
    .filter(({ level }) => scene.levels?.get(level ?? "")?.isView ?? true);
  return new Map(marks.map((mark) => [[mark.kind, mark.x, mark.y].join(), mark]));
}

export function drawClues() {
  const wanted = wantedMarks();
  for (const [key, sprite] of drawn) {
    if (!wanted.has(key) || sprite.destroyed) remove(key);
  }
  for (const [key, { kind, x, y }] of wanted) {
    if (drawn.has(key)) continue;
    const mark = new PIXI.Container();
    mark.name = `${MODULE_ID}.clue`;
    // A click must still reach the door or the token under it.
    mark.eventMode = "none";
    mark.position.set(x, y);
    mark.addChild(iconSprite(`found-${kind}`, SHARE_OF_A_SPACE * (canvas.scene?.grid.size ?? 0))).anchor.set(0.5);
    // The controls layer lies above the fog, so the mark stays when the character walks away.
    canvas.controls?.addChild(mark);
    drawn.set(key, mark);
  }
}

export function removeClues() {
  for (const key of drawn.keys()) remove(key);
}

/** @param {string} key */
function remove(key) {
  const sprite = drawn.get(key);
  if (sprite && !sprite.destroyed) sprite.destroy({ children: true });
  drawn.delete(key);
}

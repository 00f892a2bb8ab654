// The gauge's readings along a dragged path, on the canvas.

import { MODULE_ID } from "../../core/flags.mjs";
import { hasCover, isCheckDue, paintSymbol, SIDE } from "./symbols.mjs";

/** @import { Mark, SymbolName } from "./symbols.mjs" */

const ABOVE_RULERS = 1000;
/** In grid spaces. Each symbol has a corner of its space, which leaves the ruler's line free. */
const SIZE = 0.42, OFF_CENTRE = 0.25;
const EYE_ALONE = /** @type {const} */ ([["watched", 0, 0]]);

/** @type {PIXI.Container | undefined} */
let layer;
/** @type {Partial<Record<SymbolName, PIXI.Texture>>} */
const textures = {};

/** @param {Mark[]} marks */
export function drawMarks(marks) {
  if (layer && !layer.destroyed) layer.destroy({ children: true });
  layer = undefined;
  if (!marks.length) return;
  layer = Object.assign(new PIXI.Container(), { name: `${MODULE_ID}.gauge`, eventMode: "none", zIndex: ABOVE_RULERS });
  const space = canvas.dimensions?.size ?? 0, firstDue = marks.find((mark) => !mark.between && isCheckDue(mark));
  for (const mark of marks) {
    /** @type {[SymbolName | false, number, number][]} */
    const corners = [
      [mark.light ?? "unknown", -1, -1],
      [mark.view === "clear" && "watched", 1, -1],
      [hasCover(mark) && "covered", -1, 1],
      [mark === firstDue && "check", 1, 1],
    ];
    for (const [name, across, down] of mark.between ? EYE_ALONE : corners) {
      if (!name) continue;
      const sprite = layer.addChild(new PIXI.Sprite(textures[name] ??= PIXI.Texture.from(paintSymbol(name))));
      sprite.name = name;
      sprite.anchor.set(0.5);
      sprite.scale.set(SIZE * space / SIDE);
      sprite.position.set(mark.x + across * OFF_CENTRE * space, mark.y + down * OFF_CENTRE * space);
    }
  }
  canvas.interface?.addChild(layer);
}

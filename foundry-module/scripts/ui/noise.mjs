// Shows whoever made a noise how far it spreads, for a few seconds.

import { MODULE_ID } from "../core/flags.mjs";
import { tokensById } from "../core/tokens.mjs";

const SHOWN_MS = 8000;
const BELOW_TOKENS = 50;
const BLUE = 0x4696ff, AMBER = 0xffb41e;

/** @type {PIXI.Container | undefined} */
let overlay;
let timer = 0;

export function registerNoise() {
  Hooks.on("stealth-bridge.noiseMade", draw);
  Hooks.on("canvasTearDown", remove);
}

/**
 * @param {SceneDoc} scene
 * @param {Stealth.Noise} noise
 */
function draw(scene, { at, feet, size, spaces, heard }) {
  if (!canvas.ready || canvas.scene !== scene) return;
  remove();
  const layer = overlay = new PIXI.Container();
  Object.assign(layer, { name: `${MODULE_ID}.noise`, eventMode: "none", zIndex: BELOW_TOKENS });
  /** @type {(name: string, x: number, y: number) => PIXI.Graphics} */
  const mark = (name, x, y) => Object.assign(layer.addChild(new PIXI.Graphics()), { name, x, y });
  const spread = mark("spread", 0, 0);
  for (const [x, y, away] of spaces) {
    const side = size * (0.9 - 0.6 * away / feet); // smaller where it is fainter
    spread.beginFill(BLUE, 0.4).drawRect(x - side / 2, y - side / 2, side, side);
  }
  mark("source", at[0], at[1]).lineStyle(size / 20, 0x000000).beginFill(0xffffff).drawCircle(0, 0, size / 6);
  for (const { object } of tokensById(scene, heard)) {
    if (!object) continue;
    const radius = Math.max(object.w, object.h) / 2 + size / 6;
    mark("hearer", object.center.x, object.center.y).lineStyle(size / 12, AMBER).drawCircle(0, 0, radius);
  }
  canvas.interface?.addChild(layer);
  timer = window.setTimeout(remove, SHOWN_MS);
}

function remove() {
  clearTimeout(timer);
  if (overlay && !overlay.destroyed) overlay.destroy({ children: true });
  overlay = undefined;
}

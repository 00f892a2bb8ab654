// What a renderer would have put on the screen, noted at every frame.
import { scenery } from "../canvas/scenery.mjs";

const PARTS = ["mesh", "nameplate", "bars", "effects", "tooltip", "border", "turnMarker", "targetArrows", "targetPips"];

/** One entry for each frame that differs from the one before. */
export const frames = [];

const shows = (object) => object.visible && object.renderable && object.alpha > 0;

function hasInk(object) {
  if (object instanceof PIXI.Text) return object.text.trim() !== "";
  if (object instanceof PIXI.Graphics) return object.geometry.graphicsData.length > 0 || Boolean(object.currentPath);
  return object instanceof PIXI.Sprite || object instanceof PIXI.Mesh;
}

function inked(object) {
  if (!shows(object)) return [];
  return [...(hasInk(object) ? [object] : []), ...object.children.flatMap(inked)];
}

function ancestry(object) {
  return object ? [object, ...ancestry(object.parent)] : [];
}

function describe(object) {
  const line = ancestry(object);
  const token = line.find((each) => each instanceof foundry.canvas.placeables.Token);
  const bounds = object.getLocalBounds();
  const { x, y } = canvas.stage.toLocal({ x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 }, object);
  return {
    names: line.filter((each) => !scenery.has(each) && each.name).map((each) => each.name),
    text: object.text ?? null, texture: object.texture?.textureCacheIds[0] ?? null, token: token?.id ?? null,
    x: Math.round(x), y: Math.round(y), aboveFog: line.includes(canvas.interface),
  };
}

export function look() {
  const frame = { scene: canvas.id, tokens: {}, extras: [], floating: [] };
  if (!canvas.ready) return frame;
  const all = inked(canvas.stage);
  const drawn = new Set(all.flatMap(ancestry));
  for (const token of canvas.tokens.placeables) {
    const parts = PARTS.filter((name) => drawn.has(token[name]));
    if (ancestry(token).every(shows)) parts.unshift("body");
    if (drawn.has(canvas.tokens._rulerPaths.getChildByName(token.id))) parts.push("ruler");
    if (document.querySelector(`.chat-bubble[data-token-id="${token.id}"]`)?.checkVisibility()) parts.push("bubble");
    if (parts.length) frame.tokens[token.id] = { parts, x: token.x, y: token.y, alpha: token.mesh?.alpha };
  }
  frame.extras = all.filter((object) => !scenery.has(object)).map(describe);
  frame.floating = all.filter((object) => scenery.has(object) && object.parent === canvas.interface).map(describe);
  return frame;
}

export function startRecording() {
  canvas.app.ticker.add(() => {
    const frame = look();
    if (!foundry.utils.objectsEqual(frame, frames.at(-1))) frames.push(frame);
  }, null, PIXI.UPDATE_PRIORITY.LOW);
}

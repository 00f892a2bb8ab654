import { MODULE_ID } from "../core/flags.mjs";
import { isFound } from "../core/seen-by.mjs";
import { iconSprite } from "./sprites.mjs";

/** @import { View } from "./view.mjs" */

const FAINT = 0.4;
const TARGET_COLOR = 0xff6400;

/** @type {Map<TokenObject, {sprite: PIXI.Container, look: string}>} */
const markers = new Map();

/**
 * The token whose marker is under the pointer. Foundry's own hover would show its name.
 * @type {TokenObject | undefined}
 */
let hovered;

/**
 * Draws, moves or removes what stands for a token that is not drawn itself.
 * @param {TokenObject} token  One whose visibility is up to date.
 * @param {View | null} view
 */
export function drawMarker(token, view) {
  const place = view?.place;
  if (!view || !place || token.visible || token.document.hidden || !isLevelInView(token.document, place)) {
    removeMarker(token);
    return;
  }
  const found = isFound(view.state);
  const look = [found, token.w, token.h].join();
  let marker = markers.get(token);
  if (marker?.look !== look || marker.sprite.destroyed) {
    removeMarker(token);
    marker = { sprite: createMarker(token, found), look };
    markers.set(token, marker);
    // The controls layer lies above the fog, and its children get the pointer, as doors do.
    canvas.controls?.addChild(marker.sprite);
  }
  marker.sprite.position.set(place.x + token.w / 2, place.y + token.h / 2);
  const ring = marker.sprite.getChildByName("targeted");
  if (ring) ring.visible = token.isTargeted;
}

/** @param {TokenObject} token */
export function removeMarker(token) {
  const sprite = markers.get(token)?.sprite;
  if (!sprite) return;
  if (!sprite.destroyed) sprite.destroy({ children: true });
  markers.delete(token);
  if (hovered === token) hovered = undefined;
}

export function removeMarkers() {
  for (const token of markers.keys()) removeMarker(token);
}

/** Runs before Foundry's own target key, and leaves the key to it unless a marker is under the pointer. */
export function registerTargetKey() {
  game.keybindings.register(MODULE_ID, "targetMarker", {
    name: "STEALTH.drawing.targetKey",
    editable: [{ key: "KeyT" }],
    reservedModifiers: ["Shift"],
    precedence: CONST.KEYBINDING_PRECEDENCE.PRIORITY,
    onDown: ({ isShift }) => hovered !== undefined && toggleTarget(hovered, isShift),
  });
}

/**
 * @param {TokenDoc} token
 * @param {Stealth.Place} place
 */
function isLevelInView(token, place) {
  const level = token.parent?.levels?.get(place.level ?? /** @type {Stealth.Place} */ (token._source).level ?? "");
  return !level || level.isView || level.isVisible;
}

/**
 * @param {TokenObject} token
 * @param {boolean} found
 */
function createMarker(token, found) {
  const size = 0.8 * Math.min(token.w, token.h);
  const marker = new PIXI.Container();
  marker.name = `${MODULE_ID}.${found ? "marker" : "lastKnown"}`;
  marker.addChild(iconSprite(found ? "someone" : "last-known", size)).anchor.set(0.5);
  if (!found) {
    marker.alpha = FAINT;
    marker.eventMode = "none";
    return marker;
  }
  const ring = marker.addChild(new PIXI.Graphics());
  ring.name = "targeted";
  ring.lineStyle(size / 12, TARGET_COLOR).drawCircle(0, 0, 0.56 * size);
  marker.eventMode = "static";
  marker.cursor = "pointer";
  marker.hitArea = new PIXI.Circle(0, 0, size / 2);
  marker.on("pointerover", () => (hovered = token));
  marker.on("pointerout", () => (hovered = undefined));
  marker.on("pointerdown", (event) => {
    // Left to the canvas, the click would also deselect the token that is taking aim.
    if (event.button === 0 && toggleTarget(token, event.shiftKey)) event.stopPropagation();
  });
  return marker;
}

/**
 * @param {TokenObject} token
 * @param {boolean} keepOthers
 * @returns {boolean}  False while the user works on another layer.
 */
function toggleTarget(token, keepOthers) {
  if (!canvas.tokens?.active) return false;
  token.setTarget(!token.isTargeted, { releaseOthers: !keepOthers });
  return true;
}

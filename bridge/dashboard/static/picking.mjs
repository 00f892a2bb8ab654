/** Asks the GM for places on the map. Meanwhile a click picks one, and so do the arrow keys with Enter. */

import { byId, fill, make } from "./dom.mjs";
import { centreAt } from "./grid.mjs";
import { camera } from "./map.mjs";
import { changed, on, selectedToken, state, wish } from "./state.mjs";
import { say, word } from "./words.mjs";

const bar = make("div.row", { id: "picking", hidden: "" });
byId("stage").append(bar);

/** @param {Omit<Picking, "cursor" | "scene">} picking */
export function startPicking(picking) {
  stopPicking();
  const [token, { scene }] = [selectedToken(), state];
  if (!scene) return picking.cancel?.();
  /** @type {Point} */
  const near = token ? [token.x, token.y] : camera.toScene(camera.width / 2, camera.height / 2);
  state.picking = { ...picking, scene: scene.id, cursor: centreAt(scene, near) };
  byId("map").focus();
  changed("picking");
}

/** Calls it off, unless it is done. */
export function stopPicking(isDone = false) {
  const { picking } = state;
  state.picking = null;
  if (!isDone) picking?.cancel?.();
  changed("picking");
}

/**
 * @param {Line} prompt
 * @returns {Promise<Point | null>} Null if the GM calls it off.
 */
export function pickPlace(prompt) {
  return new Promise((resolve) => startPicking({
    prompt,
    pick(point) {
      stopPicking(true);
      resolve(point);
    },
    cancel: () => resolve(null),
  }));
}

addEventListener("keydown", ({ key }) => key === "Escape" && stopPicking());

on("picking wish language", () => {
  if (state.picking && state.picking.scene !== wish.scene) stopPicking();
  const { picking } = state;
  /** @type {(code: string, act: () => void) => HTMLElement} */
  const button = (code, act) => make("button", {
    "data-key": code,
    click() {
      byId("map").focus();
      act();
    },
  }, say(code));
  bar.hidden = !picking;
  fill(bar, picking
    ? [
        make("span", { role: "status" }, word(picking.prompt), " ", make("small.muted", {}, say("picking.keys"))),
        picking.finish ? button("picking.done", () => state.picking?.finish?.()) : null,
        button("picking.cancel", () => stopPicking()),
      ]
    : []);
});

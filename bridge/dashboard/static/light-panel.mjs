/** The selected light: picking it up on the map, and its fields in the side panel. */

import { ask } from "./asking.mjs";
import { byId, onClick } from "./dom.mjs";
import { Switch } from "./fields.mjs";
import { lampRadius } from "./ground.mjs";
import { grips } from "./input.mjs";
import { camera, reveal } from "./map.mjs";
import { bearingField, coneField, reachField, showBearing, showReach } from "./measure-fields.mjs";
import { changeLight, glowOf, removeLight, sampleLights, selectedLight, selectLight } from "./sample-lights.mjs";
import { on, state, wish } from "./state.mjs";
import { say } from "./words.mjs";

const STRIDE = 0.25; // of a space, for an arrow key
const SLACK = 2;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(fields: Data, glow?: Data) => void} */
const change = (fields, glow) => changeLight(state.lamp ?? "", fields, glow);
const fields = {
  bright: reachField("lamp.bright", (bright) => change({}, { bright })),
  dim: reachField("lamp.dim", (dim) => change({}, { dim })),
  angle: coneField("lamp.angle", (angle) => change({}, { angle })),
  facing: bearingField((rotation) => change({ rotation })),
  lit: new Switch("lamp.lit", (isLit) => change({ hidden: !isLit })),
  negative: new Switch("lamp.darkness", (negative) => change({}, { negative })),
};
byId("lamp-fields").append(...Object.values(fields).map((each) => each.element));

onClick("lamp-remove", async () => {
  const id = state.lamp;
  if (!id || !await ask(say("lamp.remove-question"), "token.remove")) return;
  byId("token").focus();
  removeLight(id);
});

grips.push((at) => {
  if (wish.heat || !state.scene) return undefined;
  const reach = lampRadius(state.scene.space * camera.scale) + SLACK;
  const light = sampleLights().findLast((each) => {
    const [x, y] = camera.toScreen(each.x, each.y);
    return Math.hypot(x - at[0], y - at[1]) <= reach;
  });
  return light && {
    click: () => selectLight(light._id),
    move(to) {
      selectLight(light._id);
      moveTo(camera.toScene(...to));
    },
  };
});

// Ahead of the map's own keys, which would pan it.
byId("map").addEventListener("keydown", (event) => {
  const light = selectedLight();
  if (!light || !state.scene || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return selectLight(null);
  if (!Object.hasOwn(ARROWS, event.key)) return;
  const [[dx, dy], stride] = [ARROWS[event.key], state.scene.space * STRIDE];
  moveTo([Number(light.x) + dx * stride, Number(light.y) + dy * stride]);
  reveal([light.x, light.y]);
  event.preventDefault();
  event.stopImmediatePropagation();
}, { capture: true });

on("wish", () => {
  if (wish.selected && state.lamp) selectLight(null);
});

on("lamp document scene sample", () => {
  const light = selectedLight();
  byId("lamp").hidden = !light;
  if (!light) return;
  const glow = glowOf(light);
  showReach(fields.bright, glow.bright, light._id);
  showReach(fields.dim, glow.dim, light._id);
  fields.angle.show(glow.angle, light._id);
  showBearing(fields.facing, light.rotation, light._id);
  fields.lit.show(!light.hidden);
  fields.negative.show(glow.negative);
});

/** @param {Point} point */
function moveTo([x, y]) {
  if (!state.scene) return;
  const [left, top, right, bottom] = state.scene.box;
  change({ x: Math.round(Math.min(Math.max(x, left), right)), y: Math.round(Math.min(Math.max(y, top), bottom)) });
}

/** The legend, drawn by the code that draws the map. It lists the kinds of wall that the scene has. */

import { byId, make } from "./dom.mjs";
import { drawAlertness, drawFigure } from "./figures.mjs";
import { drawLamp, drawWalls, WALL_STYLES } from "./ground.mjs";
import { drawSpace, heatKey } from "./heat.mjs";
import { LIGHTS } from "./light.mjs";
import { drawPatrol, hasPatrols } from "./sample-patrols.mjs";
import { drawTrap, hasTraps } from "./sample-traps.mjs";
import { drawArrow, STATE_DASHES } from "./sight.mjs";
import { changed, on, state, wish } from "./state.mjs";
import { paint, stroke } from "./theme.mjs";
import { say, term, word } from "./words.mjs";

const [WIDTH, HEIGHT] = [28, 18];
/** @type {Point} */
const MIDDLE = [WIDTH / 2, HEIGHT / 2];

let extrasShown = "";
on("overlay", () => {
  if (extrasShown !== (extrasShown = `${hasTraps()} ${hasPatrols()}`)) changed("legend");
});

on("walls wish heat legend theme language", () => {
  const kinds = new Set([...state.walls.values()].map((wall) => wall.kind));
  const walls = Object.keys(WALL_STYLES).filter((kind) => kinds.has(kind));
  byId("legend").replaceChildren(
    ...wish.heat
      ? heatKey().map(({ line, need }) => entry(word(line), (pen) => drawSpace(pen, MIDDLE, 20, need)))
      : Object.keys(STATE_DASHES).map((kind) => (
          entry(term(`state.${kind}`), (pen) => drawArrow(pen, kind, [0, MIDDLE[1]], [WIDTH, MIDDLE[1]]))
        )),
    ...LIGHTS.toReversed().map((light) => entry(term(`light.${light}`), (pen) => swatch(pen, light, "line"))),
    entry(say("legend.lamp"), (pen) => drawLamp(pen, MIDDLE, 7)),
    entry(say("legend.cover"), (pen) => swatch(pen, "cover-fill", "cover")),
    .../** @type {const} */ (["friendly", "hostile", "neutral"]).map((side) => (
      entry(say(`side.${side}`), (pen) => drawFigure(pen, { side }, MIDDLE, 7))
    )),
    entry(say("legend.sneaking"), (pen) => drawFigure(pen, { side: "friendly", sneak: { result: 0 } }, MIDDLE, 7)),
    .../** @type {const} */ (["high", "low", "careless"]).map((level) => (
      entry(say(`alertness.${level}`), (pen) => drawAlertness(pen, level, MIDDLE, 7))
    )),
    ...walls.map((kind) => (
      entry(say(`wall.${kind}`), (pen) => drawWalls(pen, kind, [[[3, MIDDLE[1]], [WIDTH - 3, MIDDLE[1]]]], 33))
    )),
    ...hasTraps() ? [entry(say("legend.trap"), (pen) => drawTrap(pen, MIDDLE, 8, "!"))] : [],
    ...hasPatrols() ? [entry(say("legend.patrol"), (pen) => drawPatrol(pen, [[3, 9], [WIDTH - 3, 9]], false))] : [],
  );
});

/**
 * @param {string} label
 * @param {(pen: Pen) => void} draw
 */
function entry(label, draw) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH * 2, height: HEIGHT * 2 });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(2, 2);
  draw(pen);
  return make("li", {}, canvas, label);
}

/**
 * @param {Pen} pen
 * @param {string} inside
 * @param {string} edge
 */
function swatch(pen, inside, edge) {
  pen.roundRect(4, 2, WIDTH - 8, HEIGHT - 4, 3);
  paint(pen, inside);
  stroke(pen, edge, 1);
}

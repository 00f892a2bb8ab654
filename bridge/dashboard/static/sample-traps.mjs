/** Traps and secret doors at the sample table. A trap is a region with a `clue` flag, as a GM makes it in Foundry. */

import { ask } from "./asking.mjs";
import { shownAs } from "./figures.mjs";
import { centreAt } from "./grid.mjs";
import { overlays } from "./map.mjs";
import { pickPlace } from "./picking.mjs";
import { post, refuse } from "./sample-cards.mjs";
import { edited, SECRET } from "./sample-edits.mjs";
import { find, flagsOf, newId, rename, sample, setFlags } from "./sample-link.mjs";
import { trap } from "./sample-scene.mjs";
import { changed, isOnLevel, on, state, wish } from "./state.mjs";
import { paint, stroke, write } from "./theme.mjs";
import { line, say } from "./words.mjs";

/** @typedef {{kind: string, id: string, at: Point, clue: Data, isSpent: boolean}} Trap */

/** @type {Trap[]} Those on the level that is shown. */
let traps = [];

on("document zones walls tokens wish scene", () => {
  const sprung = flagsOf(sample.scene).memory?.traps_sprung ?? {};
  traps = (state.isSample ? ["region", "tile", "wall", "token"] : []).flatMap((kind) => {
    const trapped = sample.scene[`${kind}s`].filter((/** @type {Data} */ each) => flagsOf(each).clue?.trap);
    return trapped.flatMap((/** @type {Data} */ document) => {
      const [id, noun] = [document._id, kind === "wall" || kind === "token" ? kind : "zone"];
      const at = middleOf(noun, id);
      return at ? [{ kind, id, at, clue: flagsOf(document).clue, isSpent: `${noun}:${id}` in sprung }] : [];
    });
  });
  changed("overlay");
});

overlays.push((pen, camera) => {
  const radius = Math.min(Math.max((state.scene?.space ?? 0) * camera.scale * 0.36, 5), 16);
  /** @type {(at: Point, sign: string) => void} Where a token stands on it, the mark goes to that token's corner. */
  const mark = ([x, y], sign) => {
    const token = [...state.tokens].find(([id, each]) => (
      shownAs(id) === "observed" && Math.abs(each.x - x) < each.width / 2 && Math.abs(each.y - y) < each.height / 2
    ))?.[1];
    const [across, down] = token ? [token.x - token.width * 0.6, token.y - token.height * 0.6] : [x, y];
    drawTrap(pen, camera.toScreen(across, down), radius, sign);
  };
  if (wish.viewAs && state.isSample) {
    // What its player's map would mark.
    for (const { kind, x, y } of flagsOf(find("token", wish.selected ?? "")).marks?.marks ?? []) {
      mark([x, y], kind === "trap" ? "!" : "?");
    }
  } else {
    for (const { at, isSpent } of traps) mark(at, isSpent ? "×" : "!");
  }
});

export const hasTraps = () => traps.length > 0;

/**
 * @param {Pen} pen
 * @param {Point} centre
 * @param {number} radius
 * @param {string} sign
 */
export function drawTrap(pen, [x, y], radius, sign) {
  const isSpent = sign === "×";
  pen.beginPath();
  for (const [across, down] of [[0, -1], [1.1, 0.85], [-1.1, 0.85]]) pen.lineTo(x + across * radius, y + down * radius);
  pen.closePath();
  paint(pen, isSpent ? "panel" : "alarm");
  stroke(pen, isSpent ? "muted" : "on-alarm", 1.5);
  write(pen, sign, [x, y + radius / 3.5], { size: radius * 1.2, ink: isSpent ? "muted" : "on-alarm", rim: null });
}

/**
 * @param {number} dc
 * @param {string} text What its finder reads.
 */
export async function placeTrap(dc, text) {
  const [point, { scene }] = [await pickPlace(line("trap.pick")), state];
  if (!point || !scene) return;
  // Within a hex, a square of a whole space would reach into the next.
  const [[x, y], side] = [centreAt(scene, point), scene.space * (scene.grid.startsWith("hex") ? 0.7 : 1)];
  /** @type {Data} */
  const region = { ...trap("trap", [x - side / 2, y - side / 2, side, side], dc, text), _id: newId() };
  if (scene.level) region.levels = [scene.level];
  sample.scene.regions.push(region);
  rename(sample.scene);
  edited({ kind: "region", id: region._id, data: region });
  post({ lines: [line("trap.placed", { name: region.name, dc })] });
}

/**
 * @param {number} dc
 * @param {string} text
 */
export async function rateSecretDoor(dc, text) {
  const point = await pickPlace(line("trap.pick-door"));
  if (!point) return;
  const secret = [...state.walls.keys()].filter((id) => Number(find("wall", id)?.door) === SECRET);
  const door = nearest(point, secret.map((id) => ({ id, at: middleOf("wall", id) })));
  const wall = door && find("wall", door.id);
  if (!wall) return void refuse(line("trap.no-door"));
  setFlags(wall, { clue: { ...flagsOf(wall).clue, focus: "doors", dc, ...text && { text } } });
  edited({ kind: "wall", id: wall._id, data: wall });
  post({ lines: [line("trap.rated", { dc })] });
}

/** One that was placed here goes whole. Anything else only stops being a trap. */
export async function removeTrap() {
  const point = await pickPlace(line("trap.pick-gone"));
  if (!point) return;
  const { kind = "", id = "", clue } = nearest(point, traps) ?? {};
  const document = id && find(kind, id);
  if (!document) return void refuse(line("trap.none-there"));
  if (!await ask(say("trap.remove-question", { dc: String(clue?.dc ?? "–") }), "token.remove")) return;
  const isOurs = kind === "region" && document.nameCode;
  if (isOurs) sample.scene.regions = sample.scene.regions.filter((/** @type {Data} */ each) => each !== document);
  else setFlags(document, { clue: null });
  edited({ kind, id, data: isOurs ? null : document });
  post({ lines: [line("trap.removed")] });
}

/**
 * @param {string} noun As in a clue's key.
 * @param {string} id
 * @returns {Point | null} Null if it is on another level.
 */
function middleOf(noun, id) {
  const part = (noun === "zone" ? state.zones : noun === "wall" ? state.walls : state.tokens).get(id);
  if (!part || !isOnLevel(part)) return null;
  if ("c" in part) return [(part.c[0] + part.c[2]) / 2, (part.c[1] + part.c[3]) / 2];
  return "centre" in part ? part.centre : [part.x, part.y];
}

/**
 * Within a space and a half.
 * @template {{at: Point | null}} T
 * @param {Point} point
 * @param {T[]} things
 */
function nearest([x, y], things) {
  const away = (/** @type {T} */ { at }) => (at ? Math.hypot(at[0] - x, at[1] - y) : Infinity);
  return things.filter((each) => away(each) < 1.5 * (state.scene?.space ?? 0)).sort((a, b) => away(a) - away(b)).at(0);
}

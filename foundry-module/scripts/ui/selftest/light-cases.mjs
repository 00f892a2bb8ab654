// One plot of the scratch scene for each thing that the service believes of Foundry's light.

import { say } from "../../core/wording.mjs";
import { inTime } from "./checks.mjs";
import { compareLightAt } from "./light.mjs";
import { SCRATCH_NAME, SPACE } from "./scratch.mjs";

/**
 * @typedef {Partial<Record<"lights" | "walls" | "tokens" | "regions", object[]>>} Documents
 * @typedef {object} Case
 * @property {string} name
 * @property {(x: number, y: number) => Documents} build  Around the middle of its plot.
 * @property {boolean} [isV14]
 * @property {boolean} [isKnownToDiffer]  The manual says so. The report tells by how much.
 */

const PLOT = 10 * SPACE;
const COLUMNS = 3;
const SAMPLE_STEP = 70;
const OVERRIDE = 0;
const BRIGHTEN = 1;

/** @type {(x: number, y: number, config: object, rotation?: number) => object} */
const lamp = (x, y, config, rotation = 0) => ({ x, y, rotation, config });

/** @type {(x: number, y: number, width: number, height: number) => object} */
const box = (x, y, width, height) => ({ type: "rectangle", x, y, width, height });

/** @type {(shape: object, mode: number, modifier: number, more?: object) => object} */
const shade = (shape, mode, modifier, more) => ({
  name: SCRATCH_NAME, shapes: [shape], ...more,
  behaviors: [{ type: "adjustDarknessLevel", system: { mode, modifier } }],
});

/**
 * Three rows of two regions: a light one under a dark one, the reverse, and two that are light only together.
 * @type {Case["build"]}
 */
function overlaps(x, y) {
  const rows = [[[OVERRIDE, 0], [OVERRIDE, 1]], [[OVERRIDE, 1], [OVERRIDE, 0]], [[BRIGHTEN, 0.4], [BRIGHTEN, 0.4]]];
  return {
    regions: rows.flatMap((pair, row) => pair.map(([mode, modifier], index) => (
      shade(box(x - 400 + 200 * index, y - 400 + 300 * row, 600, 200), mode, modifier, {
        _id: `selftestRegion${row}${index}`,
      })
    ))),
  };
}

/** @type {Case[]} */
const CASES = [
  {
    name: "light: bright and dim radii, a wall",
    build: (x, y) => ({
      lights: [lamp(x, y, { bright: 10, dim: 20 })], walls: [{ c: [x + 100, y - 100, x + 100, y + 100] }],
    }),
  },
  {
    name: "light: rotation 0 looks south",
    build: (x, y) => ({ lights: [0, 90].map((rotation) => lamp(x, y, { bright: 20, angle: 60 }, rotation)) }),
  },
  {
    name: "light: a carried one starts at the token's edge",
    build: (x, y) => ({
      tokens: [{ name: SCRATCH_NAME, x: x - SPACE, y: y - SPACE, width: 2, height: 2, light: { bright: 5, dim: 15 } }],
    }),
  },
  {
    name: "light: a darkness source",
    build: (x, y) => ({ lights: [lamp(x, y, { bright: 20 }), lamp(x + 200, y, { dim: 7, negative: true })] }),
  },
  {
    name: "wall: attenuation",
    build: (x, y) => ({
      lights: [lamp(x, y, { dim: 22 })],
      walls: [{
        c: [x + 100, y - 480, x + 100, y + 480], light: 30, sight: 30,
        threshold: { light: 10, sight: 10, attenuation: true },
      }],
    }),
  },
  {
    name: "region: darkness level and global light",
    build: (x, y) => ({
      regions: [shade(box(x - 300, y - 300, 600, 200), OVERRIDE, 0.4), shade(box(x - 300, y, 600, 200), BRIGHTEN, 0.4)],
    }),
  },
  { name: "region: overlapping darkness levels", build: overlaps },
  {
    name: "region: gridBased", isV14: true, isKnownToDiffer: true,
    build: (x, y) => ({ regions: [shade({ type: "circle", x, y, radius: 300, gridBased: true }, OVERRIDE, 0)] }),
  },
  {
    name: "region: restriction", isV14: true, isKnownToDiffer: true,
    build: (x, y) => ({
      regions: [shade({ type: "circle", x, y, radius: 300 }, OVERRIDE, 0, {
        levels: ["defaultLevel0000"], restriction: { enabled: true, type: "light" },
      })],
      walls: [{ c: [x + 100, y - 400, x + 100, y + 400] }],
    }),
  },
];

/** The scene's top rows are left free for the checks that move tokens. */
function plots() {
  return CASES.filter(({ isV14 }) => !isV14 || game.release.generation >= 14).map((each, index) => ({
    ...each, left: index % COLUMNS * PLOT, top: Math.floor(index / COLUMNS) * PLOT + 3 * SPACE,
  }));
}

/** The scratch scene: night, with a global light that shines only where a region lifts the darkness. */
export function lightCaseDocuments() {
  const built = plots().map(({ build, left, top }) => build(left + PLOT / 2, top + PLOT / 2));
  const kinds = /** @type {const} */ (["lights", "walls", "tokens", "regions"]);
  return {
    width: COLUMNS * PLOT, height: Math.max(...plots().map(({ top }) => top)) + PLOT,
    environment: { darknessLevel: 1, globalLight: { enabled: true, darkness: { min: 0, max: 0.5 } } },
    flags: { pf2e: { rulesBasedVision: false, syncDarkness: "disabled" } },
    tiles: [{ x: 0, y: 0, width: SPACE, height: SPACE }],
    ...Object.fromEntries(kinds.map((kind) => [kind, built.flatMap((documents) => documents[kind] ?? [])])),
  };
}

/**
 * @param {SceneDoc} scene  The scratch scene, on screen.
 * @returns {Promise<Stealth.Line[]>}
 */
export async function compareLightCases(scene) {
  // Foundry sets up its light sources in the frames after it has drawn a scene.
  for (let frame = 0; frame < 3; frame++) await inTime(new Promise((resolve) => requestAnimationFrame(resolve)));
  const steps = Array.from({ length: Math.floor(PLOT / SAMPLE_STEP) }, (_each, index) => (index + 0.5) * SAMPLE_STEP);
  const level = /** @type {{level?: Stealth.Level}} */ (canvas).level?.id;
  const lines = [];
  for (const { name, left, top, isKnownToDiffer } of plots()) {
    const points = steps.flatMap((x) => steps.map((y) => [left + x, top + y]));
    const { total, differences } = await compareLightAt(scene, points, { elevation: 0, level });
    if (!differences.length) continue;
    const check = say("selftest.cases.differs", { name, count: differences.length, total, example: differences[0] });
    lines.push(say(isKnownToDiffer ? "selftest.known" : "selftest.failed", { check }));
  }
  return [say("selftest.cases.compared", { agreed: plots().length - lines.length, total: plots().length }), ...lines];
}

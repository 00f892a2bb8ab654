// In play the service is told Foundry's own measures of a scene. For an exported one it has formulas, compared here.

import { say } from "../../core/wording.mjs";
import { measuresOf } from "../../link/report/measures.mjs";
import { survey } from "./checks.mjs";
import { createScratchScenes, SCRATCH_NAME, SPACE } from "./scratch.mjs";

/** In pixels. */
const TOLERANCE = 1.5;

const GRIDS = [
  { name: "square", type: 1 },
  { name: "hex rows, odd", type: 2 },
  { name: "hex rows, even", type: 3 },
  { name: "hex columns, odd", type: 4 },
  { name: "hex columns, even", type: 5 },
  { name: "legacyHex", type: 2, flags: { core: { legacyHex: true } } },
];

/** A size in spaces, and one of Foundry's token shapes. */
const TOKENS = [[1, 0], [2, 0], [2, 1], [3, 0], [3, 2], [2, 4]];

/**
 * @param {number[]} ours
 * @param {number[]} foundrys
 */
function agree(ours, foundrys) {
  return foundrys.every((value, index) => Math.abs(value - ours[index]) <= TOLERANCE);
}

/** @returns {Promise<Stealth.Line[]>} */
export async function compareGrids() {
  const tokens = TOKENS.map(([size, shape], index) => (
    { name: SCRATCH_NAME, x: 4 * SPACE * index, y: SPACE, width: size, height: size, shape }
  ));
  const scenes = await createScratchScenes(GRIDS.map(({ type, flags }) => ({
    width: 2530, height: 1170, padding: 0.25, grid: { type, size: SPACE, distance: 5, units: "ft" }, flags, tokens,
  })));
  const failures = [];
  let total = 0;
  for (const [index, scene] of scenes.entries()) {
    const ours = await survey(scene, {}, scene.tokens.contents);
    const { map, origin } = measuresOf(scene);
    const centres = scene.tokens.map((token) => token.getCenterPoint()).flatMap(({ x, y }) => [x, y]);
    const pairs = { padding: [ours.map, map], spaces: [ours.origin, origin], centres: [ours.centres.flat(), centres] };
    for (const [what, [formula, foundrys]] of Object.entries(pairs)) {
      total++;
      if (agree(formula, foundrys)) continue;
      const [service, foundry] = [formula, foundrys].map((values) => values.map(Math.round).join(" "));
      failures.push(say("selftest.grids.differs", { name: `grid: ${GRIDS[index].name}: ${what}`, service, foundry }));
    }
  }
  return [say("selftest.grids.compared", { agreed: total - failures.length, total }), ...failures];
}

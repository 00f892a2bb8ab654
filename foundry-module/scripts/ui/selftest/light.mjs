// Compares the light that the service finds at points with what Foundry's own light sources say.

import { flagsOf } from "../../core/flags.mjs";
import { say } from "../../core/wording.mjs";
import { Skip, survey } from "./checks.mjs";
import { seededRandom } from "./rays.mjs";
import { heightOnScreen, pacer } from "./sight.mjs";

/** @typedef {{x: number, y: number, elevation: number}} Point */

const POINTS = 500;
const MOST_EXAMPLES = 3;

/** In pixels. Foundry's circles are polygons, so nearer to a light's edge, rounding decides. */
const CLEARANCE = 6;
const AROUND = [[CLEARANCE, 0], [0, CLEARANCE], [-CLEARANCE, 0], [0, -CLEARANCE]];

/**
 * How bright the global light is, is a rule of ours, so `daylight` fits both bright and dim.
 * @param {Point} point
 * @returns {"bright" | "dim" | "dark" | "daylight"}
 */
function lightInFoundry(point) {
  const { effects, environment } = canvas;
  if (!effects?.testInsideLight(point) || effects.testInsideDarkness(point)) return "dark";
  /** @param {unknown} source */
  const isGlobal = (source) => source === environment?.globalLightSource;
  /** @param {{data: {x?: number, y?: number, bright?: number}}} source */
  const isBright = (source) => {
    const { x = 0, y = 0, bright = 0 } = source.data;
    return !isGlobal(source) && Math.hypot(point.x - x, point.y - y) <= bright;
  };
  if (effects.testInsideLight(point, { condition: isBright })) return "bright";
  return effects.testInsideLight(point, { condition: isGlobal }) ? "daylight" : "dim";
}

/**
 * @param {SceneDoc} scene  On screen.
 * @param {number[][]} points  Those near the edge of a light are left out.
 * @param {{elevation: number, level?: string}} height
 * @returns {Promise<{total: number, lit: number, differences: Stealth.Line[]}>}
 */
export async function compareLightAt(scene, points, { elevation, level }) {
  const rest = pacer();
  const fair = [];
  for (const [x, y] of points) {
    const foundrys = lightInFoundry({ x, y, elevation });
    const isClear = AROUND.every(([dx, dy]) => lightInFoundry({ x: x + dx, y: y + dy, elevation }) === foundrys);
    if (isClear) fair.push({ x, y, foundrys });
    await rest();
  }
  const { light } = await survey(scene, { points: fair.map(({ x, y }) => [x, y]), elevation, level });
  const differences = fair.flatMap(({ x, y, foundrys }, index) => {
    const ours = light[index];
    if (ours === foundrys || (foundrys === "daylight" && ours !== "dark")) return [];
    return say("selftest.light.point", {
      x, y, ours: say(`selftest.level.${ours}`), foundrys: say(`selftest.level.${foundrys}`),
      darkness: canvas.effects?.getDarknessLevel({ x, y, elevation }).toFixed(2) ?? "",
    });
  });
  return { total: fair.length, lit: fair.filter(({ foundrys }) => foundrys !== "dark").length, differences };
}

/**
 * On the GM's own scene.
 * @returns {Promise<Stealth.Line[]>}
 */
export async function compareLight() {
  const { scene, dimensions } = canvas;
  if (!canvas.ready || !scene || !dimensions) throw new Skip(say("selftest.lacks.scene"));
  if (flagsOf(scene)?.ambient) throw new Skip(say("selftest.lacks.lamps"));
  const { x, y, width, height } = dimensions.sceneRect;
  const random = seededRandom();
  const points = Array.from({ length: POINTS }, () => [x + random() * width, y + random() * height].map(Math.round));
  const { total, lit, differences } = await compareLightAt(scene, points, heightOnScreen());
  return [
    say("selftest.light.compared", { agreed: total - differences.length, total, lit }),
    ...differences.slice(0, MOST_EXAMPLES).map((check) => say("selftest.failed", { check })),
  ];
}

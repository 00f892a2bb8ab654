import { say } from "../../core/wording.mjs";
import { Skip, survey } from "./checks.mjs";
import { fairRays } from "./rays.mjs";

/**
 * @import { Segment, StoredWall } from "./rays.mjs"
 */

const MOST_EXAMPLES = 5;
const LONGEST_STALL_MS = 50;

/**
 * Casts the same lines through the service's walls and through Foundry's.
 * @returns {Promise<Stealth.Line[]>}
 */
export async function compareSightLines() {
  const { scene, dimensions, tokens } = canvas;
  if (!canvas.ready || !scene || !dimensions || !tokens) throw new Skip(say("selftest.lacks.scene"));
  const { elevation, level } = heightOnScreen();
  const centres = tokens.placeables.map((token) => token.center);
  const walls = scene.walls.map((wall) => /** @type {StoredWall} */ (wall._source));
  const rays = [];
  /** @type {boolean[]} */
  const foundrys = [];
  const rest = pacer();
  for (const ray of fairRays(dimensions.sceneRect, scene.grid.size, centres, walls)) {
    rays.push(ray);
    foundrys.push(isBlockedInFoundry(ray, elevation));
    await rest();
  }

  const { blocked: ours } = await survey(scene, { rays, elevation, level });
  const differences = rays.flatMap(([x0, y0, x1, y1], index) => (ours[index] === foundrys[index]
    ? []
    : say(`selftest.sight.${ours[index] ? "oursBlocks" : "foundryBlocks"}`, { x0, y0, x1, y1 })));
  const counts = {
    agreed: rays.length - differences.length, total: rays.length, blocked: foundrys.filter(Boolean).length,
    walls: walls.length,
  };
  return [say("selftest.sight.compared", counts), ...differences.slice(0, MOST_EXAMPLES)];
}

/** @returns {() => Promise<void>}  To await between small pieces of work, so that the page stays alive. */
export function pacer() {
  let rested = performance.now();
  return async () => {
    if (performance.now() - rested < LONGEST_STALL_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    rested = performance.now();
  };
}

/** A height inside the level on screen, clear of its floor and its ceiling. v13 has no levels. */
export function heightOnScreen() {
  const { level } = /** @type {{level?: Stealth.Level}} */ (canvas);
  const [bottom, top] = [level?.elevation.bottom ?? NaN, level?.elevation.top ?? NaN];
  return { elevation: [bottom / 2 + top / 2, bottom + 1, top - 1].find(Number.isFinite) ?? 0, level: level?.id };
}

/**
 * Mode "any" has counted the joint of two limited walls twice. "all" also tells walls from the outlines of darkness.
 * @param {Segment} ray
 * @param {number} elevation
 */
function isBlockedInFoundry([x0, y0, x1, y1], elevation) {
  const hits = CONFIG.Canvas.polygonBackends.sight.testCollision(
    { x: x0, y: y0, elevation }, { x: x1, y: y1, elevation }, { type: "sight", mode: "all", useThreshold: true },
  );
  return hits.some(({ edges }) => [...edges].some(({ type }) => type === "wall"));
}

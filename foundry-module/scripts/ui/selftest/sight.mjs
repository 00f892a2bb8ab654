import { askService } from "../../actions/relay.mjs";
import { say } from "../../core/wording.mjs";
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
  const { level } = /** @type {{level?: Stealth.Level}} */ (canvas);
  if (!canvas.ready || !scene || !dimensions || !tokens) return [skipped(say("selftest.lacks.scene"))];
  const elevation = elevationIn(level);
  const centres = tokens.placeables.map((token) => token.center);
  const walls = scene.walls.map((wall) => /** @type {StoredWall} */ (wall._source));
  const rays = [];
  /** @type {boolean[]} */
  const foundrys = [];
  let rested = performance.now();
  for (const ray of fairRays(dimensions.sceneRect, scene.grid.size, centres, walls)) {
    rays.push(ray);
    foundrys.push(isBlockedInFoundry(ray, elevation));
    if (performance.now() - rested < LONGEST_STALL_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    rested = performance.now();
  }

  const answer = await askService("lines", {
    scene, tokens: [], targets: [], args: { rays, elevation, level: level?.id },
  });
  const ours = /** @type {{blocked?: boolean[]} | undefined} */ (answer.data)?.blocked;
  if (ours?.length !== rays.length) return [skipped(answer.lines?.[0] ?? say("selftest.lacks.answer"))];
  const differences = rays.flatMap(([x0, y0, x1, y1], index) => (ours[index] === foundrys[index]
    ? []
    : say(`selftest.sight.${ours[index] ? "oursBlocks" : "foundryBlocks"}`, { x0, y0, x1, y1 })));
  const counts = {
    agreed: rays.length - differences.length, total: rays.length, blocked: foundrys.filter(Boolean).length,
    walls: walls.length,
  };
  return [say("selftest.sight.compared", counts), ...differences.slice(0, MOST_EXAMPLES)];
}

/** @param {Stealth.Wordable} reason */
function skipped(reason) {
  return say("selftest.sight.skipped", { reason });
}

/**
 * A height inside the level on screen, clear of its floor and its ceiling. v13 has no levels.
 * @param {Stealth.Level} [level]
 */
function elevationIn(level) {
  const { bottom, top } = level?.elevation ?? {};
  return [(bottom ?? NaN) / 2 + (top ?? NaN) / 2, (bottom ?? NaN) + 1, (top ?? NaN) - 1].find(Number.isFinite) ?? 0;
}

/**
 * Mode "any" has counted the joint of two limited walls twice. "all" also tells walls from the outlines of darkness.
 * @param {Segment} ray
 * @param {number} elevation
 */
function isBlockedInFoundry([x0, y0, x1, y1], elevation) {
  /** @type {{edges: Set<{type: string}>}[]} */
  const hits = /** @type {any} */ (CONFIG.Canvas.polygonBackends.sight).testCollision(
    { x: x0, y: y0, elevation }, { x: x1, y: y1, elevation }, { type: "sight", mode: "all", useThreshold: true },
  );
  return hits.some(({ edges }) => [...edges].some(({ type }) => type === "wall"));
}

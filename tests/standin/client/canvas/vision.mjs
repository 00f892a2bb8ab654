// A plain ray-against-every-wall model of sight, written apart from the service's own geometry.
const cross = (ax, ay, bx, by) => ax * by - ay * bx;
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function passesThreshold(wall, type, origin) {
  const [x0, y0, x1, y1] = wall.c;
  const along = ((origin.x - x0) * (x1 - x0) + (origin.y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2);
  const share = Math.clamp(along, 0, 1);
  const distance = apart(origin, { x: x0 + share * (x1 - x0), y: y0 + share * (y1 - y0) });
  const threshold = wall.threshold[type] * canvas.dimensions.distancePixels;
  return threshold > 0 && (wall[type] === 30 ? distance < threshold : distance > threshold);
}

function crossings(origin, to, { type, useThreshold }) {
  const hits = [];
  for (const wall of canvas.scene.walls) {
    const [x0, y0, x1, y1] = wall.c;
    const side = cross(x1 - x0, y1 - y0, origin.x - x0, origin.y - y0);
    if (!wall[type] || wall.isOpen || side === 0 || wall.dir === (side > 0 ? 1 : 2)) continue;
    if (useThreshold && wall[type] >= 30 && passesThreshold(wall, type, origin)) continue;
    const [dx, dy] = [to.x - origin.x, to.y - origin.y];
    const divisor = cross(dx, dy, x1 - x0, y1 - y0);
    const onRay = cross(x0 - origin.x, y0 - origin.y, x1 - x0, y1 - y0) / divisor;
    const onWall = cross(x0 - origin.x, y0 - origin.y, dx, dy) / divisor;
    if (!(onRay > 0 && onRay <= 1 && onWall >= 0 && onWall <= 1)) continue;
    const hit = { x: origin.x + onRay * dx, y: origin.y + onRay * dy, isLimited: wall[type] === 10 };
    hit.edges = new Set([{ type: "wall" }]);
    const joint = hits.find((other) => apart(other, hit) < 0.1);
    if (joint) joint.isLimited &&= hit.isLimited;
    else hits.push(hit);
  }
  hits.sort((a, b) => apart(origin, a) - apart(origin, b));
  return hits[0]?.isLimited ? hits.slice(1) : hits;
}

export class ClockwiseSweepPolygon {
  static testCollision(origin, destination, { mode = "all", ...config } = {}) {
    if (!config.type) throw new Error("A valid wall restriction type is required for testCollision.");
    const hits = crossings(origin, destination, config);
    return { any: hits.length > 0, closest: hits[0] ?? null, all: hits }[mode];
  }
}

function reaches(origin, point, type, { rotation, angle, walls = true }) {
  const turn = Math.toDegrees(Math.atan2(point.y - origin.y, point.x - origin.x)) - rotation - 90;
  if (angle < 360 && Math.abs(((turn % 360) + 540) % 360 - 180) > angle / 2) return false;
  return !walls || !crossings(origin, point, { type, useThreshold: true }).length;
}

export function testInsideLight(point) {
  const { darknessLevel, globalLight } = canvas.scene.environment;
  const shines = ({ darkness }) => darknessLevel >= darkness.min && darknessLevel <= darkness.max;
  const radius = ({ dim, bright }) => Math.max(dim, bright);
  const placed = canvas.scene.lights.filter((light) => !light.hidden).map((light) => ({
    ...light.config, origin: light, rotation: light.rotation, walls: light.walls,
    reach: radius(light.config) * canvas.dimensions.distancePixels,
  }));
  const carried = canvas.tokens.placeables.filter((token) => token._isLightSource()).map((token) => ({
    ...token.document.light, origin: token.center, rotation: token.document.rotation,
    reach: token.getLightRadius(radius(token.document.light)),
  }));
  const here = [...placed, ...carried].filter((light) =>
    shines(light) && apart(light.origin, point) <= light.reach && reaches(light.origin, point, "light", light));
  return !here.some((light) => light.negative) && (here.length > 0 || (globalLight.enabled && shines(globalLight)));
}

function detects(token, point, target) {
  const { document } = token;
  const stored = document.detectionModes;
  const modes = Array.isArray(stored) ? Object.fromEntries(stored.map((mode) => [mode.id, mode])) : stored;
  const inRange = (id) => modes[id]?.enabled && modes[id].range > 0
    && apart(token.center, point) <= token.getLightRadius(modes[id].range);
  if (inRange("feelTremor") || inRange("senseAll")) return true;
  if (document.hasStatusEffect(CONFIG.specialStatusEffects.BLIND)) return false;
  const cone = { rotation: document.rotation, angle: document.sight.angle };
  if (!reaches(token.center, point, "sight", cone)) return false;
  if (inRange("seeAll")) return true;
  if (target?.document?.hasStatusEffect?.(CONFIG.specialStatusEffects.INVISIBLE)) return inRange("seeInvisibility");
  return inRange("basicSight") || (inRange("lightPerception") && testInsideLight(point));
}

export class CanvasVisibility extends PIXI.Container {
  get tokenVision() {
    return canvas.scene.tokenVision;
  }

  testVisibility(point, { tolerance = 2, object = null } = {}) {
    const sources = canvas.effects.visionSources.filter((source) => source.active);
    if (!sources.length) return game.user.isGM;
    const steps = tolerance > 0 ? [0, -tolerance, tolerance] : [0];
    const points = [point].flat().flatMap(({ x, y }) =>
      steps.flatMap((dx) => steps.map((dy) => ({ x: x + dx, y: y + dy }))));
    return sources.some((source) => points.some((each) => detects(source.object, each, object)));
  }

  /** Fires no refreshToken hook, and does nothing at all on a scene without token vision. */
  refresh() {
    if (!this.tokenVision) return;
    for (const token of canvas.tokens.placeables) token._refreshVisibility();
    Hooks.callAll("sightRefresh", this);
  }
}

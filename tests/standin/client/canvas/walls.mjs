// A plain ray-against-every-wall model of sight and light, written apart from the service's own geometry.
const cross = (ax, ay, bx, by) => ax * by - ay * bx;
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function distanceTo(wall, origin) {
  const [x0, y0, x1, y1] = wall.c;
  const along = ((origin.x - x0) * (x1 - x0) + (origin.y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2);
  const share = Math.clamp(along, 0, 1);
  return apart(origin, { x: x0 + share * (x1 - x0), y: y0 + share * (y1 - y0) });
}

function passesThreshold(wall, type, origin) {
  const distance = distanceTo(wall, origin);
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
    const hit = { x: origin.x + onRay * dx, y: origin.y + onRay * dy, isLimited: wall[type] === 10, wall };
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

export function reaches(origin, point, type, { rotation, angle, walls = true }) {
  const turn = Math.toDegrees(Math.atan2(point.y - origin.y, point.x - origin.x)) - rotation - 90;
  if (angle < 360 && Math.abs(((turn % 360) + 540) % 360 - 180) > angle / 2) return false;
  return !walls || !crossings(origin, point, { type, useThreshold: true }).length;
}

/** How far a source gets through the attenuated proximity walls on its way (caewok/fvtt-elevated-vision, v11). */
export function attenuatedReach(origin, point, type) {
  const windows = crossings(origin, point, { type }).map(({ wall }) => wall)
    .filter((wall) => wall[type] === 30 && wall.threshold.attenuation && passesThreshold(wall, type, origin));
  return Math.min(...windows.map((wall) => {
    const [near, threshold] = [distanceTo(wall, origin), wall.threshold[type] * canvas.dimensions.distancePixels];
    return near + (CONFIG.Wall.thresholdAttenuationMultiplier ?? 1) * threshold * (threshold - near) / (2 * near);
  }));
}

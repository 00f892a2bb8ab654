/**
 * @typedef {[number, number, number, number]} Segment  From x, y to x, y.
 * @typedef {Pick<WallDocument.Source, "c" | "sight" | "threshold">
 *   & {flags?: {"wall-height"?: {top?: unknown, bottom?: unknown}}}} StoredWall
 */

const MOST_RAYS = 1_000;
const MOST_BETWEEN_TOKENS = 300;
const MOST_TRIES = 3 * MOST_RAYS;

/** In grid spaces. A line across a whole map is nearly always blocked, which proves little. */
const REACH = 12;

/** In pixels. Nearer to a wall's end, rounding decides. */
const CLEARANCE = 3;

/** The same numbers at every run, so that a report can be repeated: Park and Miller's generator. */
export function seededRandom() {
  let state = 30_770;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {Segment} segment
 */
function isNear(x, y, [x0, y0, x1, y1]) {
  const share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2) || 0;
  const along = Math.min(Math.max(share, 0), 1);
  return Math.hypot(x0 + along * (x1 - x0) - x, y0 + along * (y1 - y0) - y) < CLEARANCE;
}

/**
 * @param {Segment} segment
 * @param {Segment} line
 */
function straddles([ax, ay, bx, by], [x0, y0, x1, y1]) {
  /** @type {(x: number, y: number) => boolean} */
  const isLeft = (x, y) => (x1 - x0) * (y - y0) < (y1 - y0) * (x - x0);
  return isLeft(ax, ay) !== isLeft(bx, by);
}

/**
 * Foundry's collision test knows nothing of attenuation or of a wall's height, so it is no judge of such walls.
 * @param {Segment} ray
 * @param {StoredWall} wall
 */
function spoils(ray, { c, sight, threshold, flags }) {
  const grazes = isNear(c[0], c[1], ray) || isNear(c[2], c[3], ray);
  if (grazes || isNear(ray[0], ray[1], c) || isNear(ray[2], ray[3], c)) return true;
  const heights = [flags?.["wall-height"]?.top, flags?.["wall-height"]?.bottom];
  const hasThreshold = sight === 30 || sight === 40;
  const isBeyondTheTest = (hasThreshold && threshold?.attenuation) || heights.some(Number.isFinite);
  return isBeyondTheTest && straddles(ray, c) && straddles(c, ray);
}

/**
 * Lines between tokens, then between random points, on which two correct engines must agree.
 * @param {{x: number, y: number, width: number, height: number}} map
 * @param {number} gridSize
 * @param {{x: number, y: number}[]} centres  Of the tokens.
 * @param {StoredWall[]} walls
 * @returns {Generator<Segment>}
 */
export function* fairRays(map, gridSize, centres, walls) {
  const random = seededRandom();
  /** @type {(point: {x: number, y: number}, reach: number) => number[]} */
  const near = ({ x, y }, reach) => [x, y].map((value) => Math.round(value + (2 * random() - 1) * reach));
  /** @type {(x: number, y: number) => boolean} */
  const isOnMap = (x, y) => x > map.x && y > map.y && x < map.x + map.width && y < map.y + map.height;
  const anyToken = () => near(centres[Math.floor(random() * centres.length)], gridSize / 4);
  const anywhere = () => {
    const start = { x: map.x + random() * map.width, y: map.y + random() * map.height };
    return [...near(start, 0), ...near(start, Math.min(REACH * gridSize, map.width / 2, map.height / 2))];
  };
  const betweenTokens = Math.min(MOST_BETWEEN_TOKENS, 4 * centres.length * (centres.length - 1));
  for (let tries = 0, count = 0; tries < MOST_TRIES && count < MOST_RAYS; tries++) {
    const ray = /** @type {Segment} */ (tries < betweenTokens ? [...anyToken(), ...anyToken()] : anywhere());
    const [x0, y0, x1, y1] = ray;
    if (!isOnMap(x0, y0) || !isOnMap(x1, y1) || (x0 === x1 && y0 === y1)) continue;
    if (walls.some((wall) => spoils(ray, wall))) continue;
    count++;
    yield ray;
  }
}

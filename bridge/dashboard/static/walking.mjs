/** Walks a token of the sample table: after the pointer, or along the suggested route. */

import { snapped } from "./grid.mjs";
import { currentRoute } from "./heat.mjs";
import { camera, reveal } from "./map.mjs";
import { post } from "./sample-cards.mjs";
import { changeWall, CLOSED, cornerOf, moveToken, OPEN } from "./sample-edits.mjs";
import { combat, find, flagsOf, sample, settled } from "./sample-link.mjs";
import { isOffered } from "./sample-rules.mjs";
import { changed, isBystander, state, want, wish } from "./state.mjs";
import { line } from "./words.mjs";

const STEP_MS = 110;
// In spaces. A diagonal passes 0.71 from the middles of the two spaces beside it, which are 1 from its ends.
const NEAR_THE_MIDDLE = 0.45, LEFT_BEHIND = 1.3, NEAR_THE_ROUTE = 0.9;
const NEAR_THE_ROUTE_PIXELS = 12; // on the canvas, for a map whose spaces are tiny

/** One move, step by step. Its places are the token's centre. */
class Walk {
  #hasSetOut = false;
  /** @type {Point[]} */
  #unreported = [];

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.start = this.at = centreOf(id);
    this.corner = cornerOf(id);
  }

  /** @param {Point} centre */
  cornerAt([x, y]) {
    return /** @type {Point} */ ([this.corner[0] + x - this.start[0], this.corner[1] + y - this.start[1]]);
  }

  /**
   * @param {Point} centre
   * @param {string[]} doors To open first.
   */
  stepTo(centre, doors = []) {
    for (const id of doors.filter((each) => Number(find("wall", each)?.ds ?? CLOSED) === CLOSED)) {
      this.report();
      changeWall(id, { ds: OPEN });
    }
    this.at = centre;
    this.#unreported.push(this.cornerAt(centre));
    // Where a roll follows each move, the rules would ask for one at every step.
    if (combat()?.round && isOffered("sneak")) showGhost(centre);
    else this.report();
  }

  /**
   * To the next point of a route, or the one before.
   * @param {Route} route
   * @param {number} from
   * @param {number} to
   */
  follow({ points, doors, opensAt }, from, to) {
    const [x, y] = [0, 1].map((axis) => this.start[axis] + points[to][axis] - points[0][axis]);
    this.stepTo([x, y], doors.filter((_, index) => opensAt[index] === Math.min(from, to)));
  }

  report() {
    if (!this.#unreported.length) return;
    moveToken(this.id, this.#unreported.splice(0), this.#hasSetOut ? "walks on" : "walks");
    this.#hasSetOut = true;
  }
}

/**
 * Where the sample table has a token now. The service's word of that may be some steps behind.
 * @param {string} id
 * @returns {Point}
 */
export function centreOf(id) {
  const [[left, top], { width, height }] = [cornerOf(id), /** @type {Token} */ (state.tokens.get(id))];
  return [left + width / 2, top + height / 2];
}

/** @param {Point} point */
export function isOnMap([x, y]) {
  const [left, top, right, bottom] = /** @type {Scene} */ (state.scene).box;
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** The route on the map, if it leads on from where the selected token now stands. */
export function walkableRoute() {
  const [route, id, { scene }] = [currentRoute(), wish.selected, state];
  if (!state.isSample || !route || !id || !scene || route.points.length < 2 || !state.tokens.has(id)) return null;
  return distance(route.points[0], centreOf(id)) < scene.space / 5 ? route : null;
}

/**
 * A dragged token walks, and is judged at every space. It keeps to its route while the pointer is near that.
 * @param {string} id
 * @param {Point} start On the canvas.
 * @returns {Grip}
 */
export function leading(id, start) {
  const [walk, scene] = [new Walk(id), /** @type {Scene} */ (state.scene)];
  const [pointed, grip] = [aiming(id, start), camera.toScene(...start)];
  const [route, known] = [id === wish.selected ? walkableRoute() : null, findersOf(id)];
  const reach = Math.max(NEAR_THE_ROUTE * scene.space, NEAR_THE_ROUTE_PIXELS / camera.scale);
  const stride = scene.space / (scene.grid === "gridless" ? 4 : 1);
  /** @type {Point | null} Where the pointer would put it, while that is off the route. */
  let aim = null;
  let index = 0; // on the route; -1 once it has left that

  /** @param {boolean} isDropped */
  function stepFreely(isDropped) {
    if (!aim) return;
    const [across, down] = snapped(scene, [aim[0] - walk.start[0], aim[1] - walk.start[1]]);
    /** @type {Point} */
    const to = [walk.start[0] + across, walk.start[1] + down];
    const lag = Math.max(Math.abs(aim[0] - walk.at[0]), Math.abs(aim[1] - walk.at[1]));
    // Brushing the corner of a space is no step into it.
    const isMeant = isDropped || distance(aim, to) <= NEAR_THE_MIDDLE * stride || lag > LEFT_BEHIND * stride;
    if (!isMeant || distance(to, walk.at) < 1 || !isOnMap(to)) return;
    walk.stepTo(to);
    index = route?.points.findIndex((point) => distance(point, to) < stride / 4) ?? -1;
  }

  return {
    move(at) {
      if (state.route !== route) holdRoute(route);
      aim = pointed(at);
      const [x, y] = camera.toScene(...at);
      // Either the pointer or the middle of the token may be what the hand keeps on the line.
      /** @type {Point[]} */
      const guides = [[x, y], [x + walk.start[0] - grip[0], y + walk.start[1] - grip[1]]];
      const goal = route && index >= 0 ? pointNear(route.points, index, guides, reach) : -1;
      if (!route || goal < 0) return stepFreely(false);
      aim = null;
      while (index !== goal) walk.follow(route, index, index += Math.sign(goal - index));
    },
    async drop() {
      stepFreely(true);
      walk.report();
      if (!route || index !== route.points.length - 1) return;
      const played = sample.scene;
      want({ to: null });
      if (await settled() && played === sample.scene) tellOfWalk(id, known, true);
    },
  };
}

/**
 * A lifted token is judged only where it lands.
 * @param {string} id
 * @param {Point} start On the canvas.
 * @returns {Grip}
 */
export function lifting(id, start) {
  const [walk, pointed] = [new Walk(id), aiming(id, start)];
  return {
    move(at) {
      const [[x, y], [fromX, fromY]] = [pointed(at), walk.start];
      const [across, down] = snapped(/** @type {Scene} */ (state.scene), [x - fromX, y - fromY]);
      if (isOnMap([fromX + across, fromY + down])) showGhost(walk.at = [fromX + across, fromY + down]);
    },
    drop: () => moveToken(id, [walk.cornerAt(walk.at)], "lands"),
  };
}

/** Walks the selected token to the route's end, or until an enemy finds it or something else moves it. */
export async function walkRoute() {
  const [route, id, { scene }] = [walkableRoute(), wish.selected, sample];
  if (!route || !id) return;
  const [walk, known] = [new Walk(id), findersOf(id)];
  const held = holdRoute({ ...route, isWalked: true });
  const fresh = () => findersOf(id).filter((finder) => !known.includes(finder));
  let [index, isCutShort] = [0, false];
  while (index < route.points.length - 1 && !isCutShort && !fresh().length) {
    walk.follow(route, index, ++index);
    if (index === route.points.length - 1) walk.report();
    const corner = String(cornerOf(id));
    reveal(walk.at);
    const [isJudged] = await Promise.all([settled(), new Promise((resolve) => setTimeout(resolve, STEP_MS))]);
    if (scene !== sample.scene) return void holdRoute(null);
    isCutShort = !isJudged || state.route !== held || wish.selected !== id || String(cornerOf(id)) !== corner;
    if (isCutShort && String(cornerOf(id)) === corner) walk.report();
  }
  showGhost(null);
  if (state.route === held) holdRoute(null);
  const hasArrived = !isCutShort && index === route.points.length - 1;
  if (hasArrived) want({ to: null });
  tellOfWalk(id, known, hasArrived);
}

/**
 * @param {string} id
 * @param {string[]} known Those who had found it before it set out.
 * @param {boolean} hasArrived
 */
function tellOfWalk(id, known, hasArrived) {
  const nameOf = (/** @type {string} */ each) => state.tokens.get(each)?.name ?? each;
  const names = findersOf(id).filter((finder) => !known.includes(finder)).map(nameOf);
  const isUnfound = flagsOf(find("token", id)).sneak && !findersOf(id).length;
  const arrival = names.length ? "arrived-found" : isUnfound ? "unfound" : "arrived";
  const outcome = hasArrived ? arrival : names.length ? "found" : "stopped";
  post({ lines: [line(`route.${outcome}`, { name: nameOf(id), names })] });
}

/**
 * Keeps a route on the map while it is walked. Null lets go of it.
 * @param {Route | null} route
 */
export function holdRoute(route) {
  changed("route");
  return state.route = route;
}

/** @param {Point | null} centre */
function showGhost(centre) {
  state.ghost = centre;
  changed("ghost");
}

/**
 * Those who know where a sneak is, by its stored verdict. A bystander's notice is no finding.
 * @param {string} id
 */
function findersOf(id) {
  return Object.entries(flagsOf(find("token", id)).seenBy?.states ?? {})
    .filter(([observer, known]) => ["observed", "hidden"].includes(known) && !isBystander(observer))
    .map(([observer]) => observer);
}

/**
 * On a grid, a token of one space goes to the space under the pointer. Any other keeps its grip.
 * @param {string} id
 * @param {Point} start On the canvas.
 * @returns {(at: Point) => Point} Where a place on the canvas would put its centre.
 */
function aiming(id, start) {
  const [scene, token] = [/** @type {Scene} */ (state.scene), /** @type {Token} */ (state.tokens.get(id))];
  const [centre, grip] = [centreOf(id), camera.toScene(...start)];
  const isSmall = scene.grid !== "gridless" && Math.min(token.width, token.height) <= scene.space + 1;
  return (at) => {
    const [x, y] = camera.toScene(...at);
    return isSmall ? [x, y] : [x + centre[0] - grip[0], y + centre[1] - grip[1]];
  };
}

/**
 * The point of a route that the pointer is at, or -1. Where a route doubles back, it is on the stretch of `index`.
 * @param {Point[]} points
 * @param {number} index
 * @param {Point[]} guides
 * @param {number} reach
 */
function pointNear(points, index, guides, reach) {
  for (const guide of guides) {
    const away = points.map((point) => distance(point, guide));
    const near = [...away.keys()].filter((each) => away[each] <= reach);
    let [best] = near.sort((a, b) => Math.abs(a - index) - Math.abs(b - index));
    if (best === undefined) continue;
    for (const way of [1, -1]) while (away[best + way] < away[best]) best += way;
    return best;
  }
  return -1;
}

/** @type {(one: Point, other: Point) => number} */
const distance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);

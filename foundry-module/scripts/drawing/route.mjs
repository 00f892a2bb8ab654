/** @typedef {{x: number, y: number}} Point */

/** Pixels by which rounding may put a point off its line. */
const ROUNDING = 2;

/**
 * @param {Point} one
 * @param {Point} other
 */
export function isSameSpot(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y) <= ROUNDING;
}

/** The line that a token's animation follows. A spot on it is a distance from its start, since it may double back. */
export class Route {
  /** @type {(Point & {along: number})[]} */
  #corners;

  /** @type {(Point & {along: number})[]} The start, and where each update of the token's position ended. */
  #stops;

  /** @param {Point} origin */
  constructor({ x, y }) {
    this.#corners = [{ x, y, along: 0 }];
    this.#stops = [this.#end];
  }

  get #end() {
    return this.#corners[this.#corners.length - 1];
  }

  get length() {
    return this.#end.along;
  }

  /** @param {Point[]} waypoints */
  extend(waypoints) {
    for (const { x, y } of waypoints) {
      this.#corners.push({ x, y, along: this.length + Math.hypot(x - this.#end.x, y - this.#end.y) });
    }
    this.#stops.push(this.#end);
  }

  /**
   * The last time that the token stopped at a point.
   * @param {Point} point
   */
  stopAt(point) {
    return this.#stops.findLast((stop) => isSameSpot(stop, point))?.along;
  }

  /**
   * The first time, from `start` on, that the route passes a point.
   * @param {Point} point
   * @param {number} start
   * @param {number} [tolerance]
   */
  passes(point, start, tolerance = ROUNDING) {
    for (let index = 1; index < this.#corners.length; index++) {
      const from = this.#corners[index - 1];
      const to = this.#corners[index];
      const length = to.along - from.along;
      if (to.along < start || length === 0) continue;
      const east = (to.x - from.x) / length;
      const south = (to.y - from.y) / length;
      const projected = (point.x - from.x) * east + (point.y - from.y) * south;
      const step = Math.min(Math.max(projected, start - from.along, 0), length);
      const gap = Math.hypot(from.x + east * step - point.x, from.y + south * step - point.y);
      if (gap <= tolerance) return from.along + step;
    }
    return undefined;
  }
}

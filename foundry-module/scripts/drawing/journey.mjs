// A verdict arrives in milliseconds, while the move that it judged takes seconds to animate. What it reveals is held
// back here until the token gets there. Progress is read from where the token stands, never from a clock, so a slow
// or hidden tab reveals nothing early.

import { sneakOf } from "../core/flags.mjs";
import { isBetter, isFound, isPlace, readState, verdictOf } from "../core/seen-by.mjs";
import { isSameSpot, Route } from "./route.mjs";

/**
 * @import { Sighting } from "../core/seen-by.mjs"
 * @typedef {object} Hold
 * @property {string} observer
 * @property {Sighting} before  What the observer goes on seeing meanwhile.
 * @property {Stealth.Place} foundAt
 * @property {Stealth.Place} at
 * @property {number} [until]  The distance along the route. Absent while the move itself has yet to arrive.
 */

/** A finding may be placed on a grid step beside the straight line that the animation takes. In grid spaces. */
const BESIDE_THE_LINE = 0.75;

/** @type {Map<string, Journey>} By token id, for the sneaking tokens of the scene on screen. */
const journeys = new Map();

class Journey {
  /** @type {Hold[]} */
  holds = [];

  /** @type {Route | undefined} */
  #route;

  /** @type {Stealth.Verdict | null} */
  #verdict;

  /** How far along the route the animation is, and how far the verdicts are. */
  #shown = 0;
  #judged = 0;

  moving = false;

  /** @param {TokenDoc} token What its verdict says now is taken as shown. */
  constructor(token) {
    this.token = token;
    this.#verdict = copyOf(verdictOf(token));
  }

  /** @param {Stealth.Movement} movement */
  move(movement) {
    if (!this.#route || !this.moving) {
      this.#route = new Route(movement.origin);
      this.#shown = this.#judged = 0;
    }
    this.#route.extend(movement.passed.waypoints.filter((waypoint) => !waypoint.intermediate));
    this.moving = true;
    for (const hold of this.holds) hold.until ??= this.#locate(hold);
  }

  /** Takes in the token's present verdict. */
  judge() {
    const verdict = copyOf(verdictOf(this.token));
    const previous = this.#verdict?.sneak === verdict?.sneak ? this.#verdict : null;
    this.#verdict = verdict;
    if (!previous) this.holds = [];
    if (!verdict) return;
    const end = this.#route?.stopAt(verdict.at);
    // A verdict that came so late that its move is forgotten has been overtaken by this one.
    for (const hold of this.holds) hold.until ??= end;
    for (const observer of Object.keys(verdict.states)) {
      if (verdict.states[observer] === previous?.states[observer] && !verdict.foundAt?.[observer]) continue;
      const before = sightingIn(previous, observer);
      const foundAt = newFinding(verdict, previous, observer);
      const learnsMore = isBetter(sightingIn(verdict, observer).state, before.state);
      if (!foundAt && !(learnsMore && this.moving)) continue;
      const hold = { observer, before, foundAt: foundAt ?? verdict.at, at: verdict.at };
      this.holds.push({ ...hold, until: foundAt ? this.#locate(hold) : end ?? this.#route?.length });
    }
    this.#judged = end ?? this.#judged;
    if (!this.moving) this.#arrive();
    this.#release();
  }

  /** Reads how far the animation has come. */
  advance() {
    const { object, _source: destination } = this.token;
    if (!this.#route) return;
    if (!object || (!object.animationContexts.size && isSameSpot(object.position, destination))) this.#arrive();
    else this.#shown = this.#route.passes(object.position, this.#shown) ?? this.#shown;
    this.#release();
  }

  #arrive() {
    this.moving = false;
    this.#shown = this.#route?.length ?? 0;
    const { object } = this.token;
    if (!object || !this.#verdict || isSameSpot(object.position, this.#verdict.at)) this.holds = [];
  }

  #release() {
    this.holds = this.holds.filter(({ until }) => until === undefined || until > this.#shown);
  }

  /** @param {Hold} hold */
  #locate({ foundAt, at }) {
    const route = this.#route;
    const end = route?.stopAt(at);
    if (!route || end === undefined) return undefined;
    const beside = BESIDE_THE_LINE * (this.token.parent?.grid.size ?? 0);
    const passing = route.passes(foundAt, this.#judged) ?? route.passes(foundAt, this.#judged, beside);
    return Math.min(passing ?? end, end);
  }
}

/**
 * Foundry may change a flag in place.
 * @param {Stealth.Verdict | null} verdict
 * @returns {Stealth.Verdict | null}
 */
function copyOf(verdict) {
  /** @type {(places: Record<string, unknown> | undefined) => Record<string, unknown>} */
  const copy = (places) => Object.fromEntries(Object.entries(places ?? {}).map(([id, at]) => [id, { ...Object(at) }]));
  if (!verdict) return null;
  const { at, states, foundAt, lastKnown } = verdict;
  return { ...verdict, at: { ...at }, states: { ...states }, foundAt: copy(foundAt), lastKnown: copy(lastKnown) };
}

/**
 * @param {Stealth.Verdict | null} verdict
 * @param {string} observer
 * @returns {Sighting}
 */
function sightingIn(verdict, observer) {
  const state = readState(verdict?.states[observer]) ?? "unnoticed";
  const place = isFound(state) ? verdict?.at : verdict?.lastKnown?.[observer];
  return isPlace(place) && state !== "unnoticed" ? { state, place } : { state };
}

/**
 * Where the observer found the token, unless the previous verdict had said so already.
 * @param {Stealth.Verdict} verdict
 * @param {Stealth.Verdict | null} previous
 * @param {string} observer
 */
function newFinding(verdict, previous, observer) {
  const now = verdict.foundAt?.[observer];
  const earlier = previous?.foundAt?.[observer];
  if (!isPlace(now)) return undefined;
  const repeated = isPlace(earlier) && isSameSpot(now, earlier) && isFound(sightingIn(previous, observer).state);
  return repeated ? undefined : now;
}

/**
 * What an observer must go on seeing, because the token has yet to reach the point where it learns more.
 * @param {string} observer  A token id.
 * @param {TokenDoc} token
 * @returns {Sighting | undefined}
 */
export function holdOn(observer, token) {
  const journey = journeys.get(token.id);
  if (journey?.token !== token) return undefined;
  return journey?.holds.find((hold) => hold.observer === observer)?.before;
}

/** @param {Iterable<TokenDoc>} tokens  The documents of the scene that has come on screen. */
export function resetJourneys(tokens) {
  journeys.clear();
  for (const token of tokens) noteFlags(token);
}

/** @param {TokenDoc} token  Of the scene on screen, whose flags may have changed. */
export function noteFlags(token) {
  if (!sneakOf(token) || !token.parent?.tokens.has(token.id)) journeys.delete(token.id);
  else if (journeys.has(token.id)) journeys.get(token.id)?.judge();
  else journeys.set(token.id, new Journey(token));
}

/**
 * @param {TokenDoc} token  Of the scene on screen.
 * @param {Stealth.Movement} movement
 * @returns {boolean}  Whether its animation has to be followed.
 */
export function noteMove(token, movement) {
  journeys.get(token.id)?.move(movement);
  return journeys.has(token.id);
}

/**
 * Follows the animations for one frame.
 * @returns {{revealed: TokenDoc[], moving: boolean}}  The tokens that may now show more, and whether any go on.
 */
export function advanceJourneys() {
  const revealed = [];
  let moving = false;
  for (const journey of journeys.values()) {
    if (!journey.moving) continue;
    const held = journey.holds.length;
    journey.advance();
    if (journey.holds.length < held) revealed.push(journey.token);
    moving ||= journey.moving;
  }
  return { revealed, moving };
}

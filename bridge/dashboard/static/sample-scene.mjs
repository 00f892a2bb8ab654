/** The sample table's own scene: a counting house by night, with a market at its gate. Places are in grid spaces. */

import { MODULE_ID } from "./sample-link.mjs";

const SPACE = 100;
const [HOSTILE, NEUTRAL, FRIENDLY] = [-1, 0, 1];
const GUARD = { wis: 0, perceptionProficiency: 1, perceptionDc: 15 };

/** @type {Record<string, [disposition: number, stats: Data]>} */
export const CREATURES = {
  rogue: [FRIENDLY, { wis: 1, stealth: 7, perceptionProficiency: 1, perceptionDc: 17 }],
  guard: [HOSTILE, GUARD],
  goblin: [HOSTILE, { wis: -1, stealth: 6, size: "small", senses: { darkvision: 60 }, perceptionDc: 12 }],
  mastiff: [HOSTILE, { ...GUARD, wis: 1, senses: { scent: 30 }, keen: ["hearing", "smell"], perceptionDc: 16 }],
  bystander: [NEUTRAL, { wis: 0 }],
};

/** @type {[id: string, kind: string, x: number, y: number, flags?: Data][]} */
const CAST = [
  ["rogue", "rogue", 5, 8, sneaking("rogue", null)],
  ["scout", "rogue", 20, 15, sneaking("scout", 17)],
  ["bard", "rogue", 20, 8, sneaking("bard", 11)],
  ["watchman", "guard", 9, 9, { alertness: "low", ...patrol([9, 9], [9, 11], [1, 11], [1, 8]) }],
  ["sentry", "guard", 10, 6, { alertness: "high" }],
  ["captain", "guard", 16, 6, { alertness: "high", stats: { ...GUARD, wis: 2, perceptionDc: 18 } }],
  ["guard", "guard", 14, 2, { alertness: "careless" }],
  ["cook", "goblin", 24, 6, { alertness: "careless", ...patrol([24, 6], [24, 13], [21, 13]) }],
  ["mastiff", "mastiff", 16, 14],
];
const CROWD = [[4, 7], [5, 7], [6, 7], [4, 8], [6, 8], [4, 9], [6, 9], [2, 12], [7, 14]];

const WINDOW = { sight: 0, light: 0 };
const HEDGE = { sight: 10, light: 10, sound: 0 };
const DOOR = { door: 1 };
const SECRET_DOOR = { door: 2, flags: { [MODULE_ID]: { clue: { dc: 13, focus: "doors" } } } };
/** @type {[corners: number[], fields?: Data][]} Each is a run of walls. */
const WALLS = [
  [[12, 7, 12, 1, 26, 1, 26, 12, 25, 12]], [[24, 12, 20, 12]], [[19, 12, 16, 12]], [[15, 12, 12, 12, 12, 9]],
  [[12, 7, 12, 8], { ...DOOR, ds: 1 }], [[12, 8, 12, 9], DOOR], [[24, 12, 25, 12], DOOR],
  [[15, 12, 16, 12], WINDOW], [[19, 12, 20, 12], WINDOW],
  [[12, 5, 14, 5]], [[14, 5, 15, 5], DOOR], [[15, 5, 19, 5]], [[19, 5, 20, 5], DOOR], [[20, 5, 24, 5]],
  [[24, 5, 25, 5], { ...DOOR, ds: 2 }], [[25, 5, 26, 5]], [[17, 1, 17, 5]],
  [[22, 1, 22, 2]], [[22, 2, 22, 3], SECRET_DOOR], [[22, 3, 22, 8]], [[22, 8, 22, 9], DOOR], [[22, 9, 22, 12]],
  [[1, 1, 5, 1, 5, 4, 3, 4]], [[2, 4, 3, 4], DOOR], [[2, 4, 1, 4, 1, 1]],
  [[7, 1, 10, 1, 10, 4, 9, 4]], [[8, 4, 9, 4], DOOR], [[8, 4, 7, 4, 7, 1]],
  [[12, 12, 12, 14], HEDGE], [[12, 15, 12, 17, 26, 17, 26, 12], HEDGE],
];
const SQUARE = [-1, -1, 1, -1, 1, 1, -1, 1, -1, -1];
const COLUMNS = [[14.5, 7.5], [14.5, 10], [19.5, 7], [19.5, 9.7]];
/** Each has its place, and the feet that its bright and its dim light reach. */
const TORCHES = [[4.5, 6.5, 17, 27], [8, 12.5, 12, 22], [11.6, 9.5, 8, 16], [17, 8.5, 14, 28], [15.8, 2.2, 8, 18],
  [25.3, 8.5, 7, 16]];
/** Each has its box, and the cover that it gives. */
const STALLS = [[1, 13, 3, 1, 8], [5, 15, 3, 1, 8], [0.6, 5, 1, 2, 8], [18.5, 2, 2, 1, 8], [23, 10, 1, 1.5, 8]];
const BUSHES = [[23.6, 15.4, 1.7, 1.1, 16], [14, 15.7, 0.9, 0.9, 12], [10, 15.5, 1, 1, 12]];
/** @type {[nameCode: string, box: number[], dc: number][]} */
const TRAPS = [["pit", [24, 4, 1, 1], 15], ["tripwire", [12, 14, 1, 1], 12]];
const NO_DAYLIGHT = { type: "adjustDarknessLevel", system: { mode: 0, modifier: 1 } };
const INDOORS = [[12, 1, 14, 11], [1, 1, 4, 3], [7, 1, 3, 3]];

/** @type {Partial<Wish>} What is open at first. */
export const FIRST_LOOK = { selected: "rogue", pair: ["watchman", "rogue"] };

/** @param {number[]} spaces */
const pixels = (spaces) => spaces.map((value) => value * SPACE);

/** @param {Data} flags */
const ours = (flags) => ({ flags: { [MODULE_ID]: flags } });

/**
 * A token with no place yet. `nameCode` lets it follow the page's language.
 * @param {string} kind
 * @param {Data} flags
 */
export function creature(kind, nameCode = kind, flags = {}) {
  const [disposition, stats] = CREATURES[kind];
  return { nameCode, disposition, ...ours({ stats, ...flags }) };
}

/**
 * The flags of a token that hides. Pathfinder compares nothing before initiative, so the result counts as that too.
 * @param {string} id Of this sneak.
 * @param {number | null} result Null to rely on cover alone.
 */
export function sneaking(id, result) {
  if (result === null) return { sneak: { id }, initiative: null };
  return { sneak: { id, result }, initiative: { statistic: "stealth", total: result } };
}

/**
 * A region that goes off when it is entered.
 * @param {string} nameCode
 * @param {number[]} box In pixels.
 * @param {number} dc
 */
export function trap(nameCode, [x, y, width, height], dc, text = "") {
  const clue = { dc, trap: true, focus: "traps", ...text && { text } };
  return { nameCode, shapes: [{ type: "rectangle", x, y, width, height }], ...ours({ clue }) };
}

/** @param {...Point} spaces */
function patrol(...spaces) {
  return { patrol: { points: spaces.map(([x, y]) => ({ x: x * SPACE, y: y * SPACE, elevation: 0 })) } };
}

/** @returns {Data} */
export function sampleScene() {
  const columns = COLUMNS.map(([x, y]) => SQUARE.map((side, at) => (at % 2 ? y : x) + side / 4));
  const runs = [...WALLS, ...columns.map((corners) => /** @type {typeof WALLS[number]} */ ([corners]))];
  return {
    nameCode: "scene",
    width: 27 * SPACE,
    height: 18 * SPACE,
    padding: 0,
    grid: { type: 1, size: SPACE, distance: 5, units: "ft" },
    environment: { darknessLevel: 0.9, globalLight: { enabled: true, darkness: { min: 0, max: 0.75 } } },
    tokens: [
      ...CROWD.map(([x, y], at) => ({ ...creature("bystander"), _id: `crowd${at}`, x: x * SPACE, y: y * SPACE })),
      ...CAST.map(([id, kind, x, y, flags]) => ({ ...creature(kind, id, flags), _id: id, x: x * SPACE, y: y * SPACE })),
    ],
    walls: runs.flatMap(([corners, fields]) => Array.from({ length: corners.length / 2 - 1 }, (_, number) => (
      { c: pixels(corners.slice(2 * number, 2 * number + 4)), ...fields }
    ))),
    lights: TORCHES.map(([x, y, bright, dim]) => ({ x: x * SPACE, y: y * SPACE, config: { bright, dim } })),
    regions: [
      ...STALLS.map((stall) => ({ shapes: [rectangle(stall)], ...ours({ cover: stall[4] }) })),
      ...BUSHES.map((bush) => ({ shapes: [ellipse(bush)], ...ours({ cover: bush[4] }) })),
      { shapes: INDOORS.map(rectangle), behaviors: [NO_DAYLIGHT] },
      ...TRAPS.map(([nameCode, box, dc]) => trap(nameCode, pixels(box), dc)),
    ],
  };
}

/** @param {number[]} spaces */
function rectangle(spaces) {
  const [x, y, width, height] = pixels(spaces);
  return { type: "rectangle", x, y, width, height };
}

/** @param {number[]} spaces */
function ellipse(spaces) {
  const [x, y, radiusX, radiusY] = pixels(spaces);
  return { type: "ellipse", x, y, radiusX, radiusY };
}

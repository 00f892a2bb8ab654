// The gauge's symbols, for its face and for the path. Each has a shape of its own, so none rests on its colour.

/**
 * @typedef {object} Reading  One that is out of the character's sight has only `movement`.
 * @property {"bright" | "dim" | "dark" | null} [light]
 * @property {"clear" | "bystanders" | "partial" | "none"} [view]
 * @property {string} [cover]
 * @property {number | null} [stealth]
 * @property {{feet: number | null, check: "not-yet" | "due" | "unless-lit"}} [movement]
 *
 * @typedef {Reading & {x: number, y: number, between?: true}} Mark  `between` two spaces, it marks a clear view.
 * @typedef {{here: Reading, path?: Mark[]}} Gauge
 * @typedef {keyof typeof SYMBOLS} SymbolName
 */

export const SIDE = 64;

const DISC = "M-19 0a19 19 0 1 0 38 0a19 19 0 1 0 -38 0z";
const RAYS = "M0 -29v8M0 29v-8M-29 0h8M29 0h-8M-20 -20l5 5M20 20l-5 -5M-20 20l5 -5M20 -20l-5 5";
const EYE = "M-27 0q27 -32 54 0q-27 32 -54 0z";
const SHIELD = "M0 -25l21 7v16q0 18 -21 28q-21 -10 -21 -28v-16z";
const WHITE = "#fff", BLACK = "#14141c", GOLD = "#ffd84d", RED = "#ff5a4f";
/** @param {number} x @param {number} y @param {number} r */
const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** Each is an outline with its filling, and then what is filled on top of it. */
const SYMBOLS = {
  bright: [dot(0, 0, 14) + RAYS, GOLD],
  dim: [DISC, BLACK, "M0 -19a19 19 0 0 1 0 38z", GOLD],
  dark: [DISC, BLACK],
  unknown: ["M-11 -11q0 -13 11 -13t11 11q0 7 -6 10t-5 11q-1 -8 5 -11t6 -10q0 -11 -11 -11t-11 13M0 22v1", WHITE],
  watched: [EYE, RED, dot(0, 0, 8), BLACK],
  glimpsed: ["M-27 0h54q-27 32 -54 0z", BLACK, "M-8 0a8 8 0 0 0 16 0z", WHITE],
  unwatched: ["M-25 -6q25 26 50 0q-25 26 -50 0M-16 3l-5 10M0 8v11M16 3l5 10", WHITE],
  covered: [SHIELD, "#5aa9ff"],
  uncovered: [`${SHIELD}M-24 24l48 -48`, BLACK],
  check: ["M-20 -20h40v40h-40z", WHITE, dot(-10, -10, 5) + dot(0, 0, 5) + dot(10, 10, 5), BLACK],
  steps: ["M-24 0h46M8 -15l15 15l-15 15l15 -15", WHITE],
  stealth: ["M-27 -10q27 -10 54 0q0 30 -27 15q-27 15 -27 -15z", BLACK, dot(-12, -2, 5) + dot(12, -2, 5), WHITE],
};

/** @param {SymbolName} name */
export function paintSymbol(name) {
  const symbol = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const pen = /** @type {CanvasRenderingContext2D} */ (symbol.getContext("2d"));
  const [outline, fillStyle, detail = "", detailStyle = ""] = SYMBOLS[name], shape = new Path2D(outline);
  pen.translate(SIDE / 2, SIDE / 2);
  // White on a dark rim reads on any map, and in either theme.
  Object.assign(pen, { lineCap: "round", lineJoin: "round", strokeStyle: BLACK, lineWidth: 9, fillStyle });
  pen.stroke(shape);
  pen.fill(shape);
  Object.assign(pen, { strokeStyle: WHITE, lineWidth: 4, fillStyle: detailStyle }).stroke(shape);
  pen.fill(new Path2D(detail));
  return symbol;
}

/** @param {Reading} reading */
export const hasCover = ({ cover }) => cover !== undefined && cover !== "none" && cover !== "some-sides";

/** @param {Reading} reading */
export const isCheckDue = ({ movement }) => movement?.check === "due";

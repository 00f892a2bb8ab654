// How one space of the map looks. Each look has its own mark, so that colour is never all that tells two apart.

/**
 * @typedef {number | null | "clear" | "covered" | "exposed"} Need
 * @typedef {"square" | "hex-rows" | "hex-columns"} Shape
 * @typedef {keyof typeof TINTS} Look
 *
 * @typedef {object} HeatMap
 * @property {number} size
 * @property {Shape} shape
 * @property {"totals" | "exposure"} scale
 * @property {boolean} partial
 * @property {[number, number, Need][]} spaces
 * @property {{points: [number, number][], need: Need, doors: string[]} | null} route
 * @property {number | null} [result]
 * @property {string[]} [foundBy]
 */

const GREEN = "40 190 130", BLUE = "70 150 255", AMBER = "255 180 30", RED = "235 55 55";
const TINTS = { free: GREEN, met: BLUE, unmet: AMBER, found: RED, clear: GREEN, covered: AMBER, exposed: RED };

/** One space, in a tile's own pixels. The tile is larger, to hold a hex's corners. */
export const SPACE = 100;
const TILE = 128;

/**
 * @param {Need} need
 * @param {number | null} [result]  The token's present Stealth total.
 * @returns {Look}
 */
export function lookOf(need, result) {
  if (typeof need === "string") return need;
  if (!need) return need === 0 ? "free" : "found";
  return (result ?? -Infinity) >= need ? "met" : "unmet";
}

/**
 * @param {Look} look
 * @param {string} label  The total, for the looks that show one.
 * @param {Shape} shape
 */
export function paintTile(look, label, shape) {
  const tile = Object.assign(document.createElement("canvas"), { width: TILE, height: TILE });
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  pen.translate(TILE / 2, TILE / 2);
  pen.fillStyle = `rgb(${TINTS[look]} / ${TINTS[look] === GREEN ? 0.22 : 0.42})`;
  pen.fill(outline(shape));
  Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  const mark = new Path2D({
    free: "M0 0h0.1", clear: "M0 0h0.1", met: "", unmet: "M-29 -25h58v50h-58z", covered: "M-18 0q9 -16 18 0t18 0",
    found: "M-13 -13l26 26m0 -26l-26 26", exposed: "M-13 -13l26 26m0 -26l-26 26",
  }[look]);
  // White on a dark rim reads on any map.
  for (const [strokeStyle, rim] of /** @type {const} */ ([["#000a", 5], ["#fff", 0]])) {
    Object.assign(pen, { strokeStyle, lineWidth: (look === "unmet" ? 3 : 7) + rim });
    pen.stroke(mark);
  }
  Object.assign(pen, { font: "bold 36px sans-serif", fillStyle: "#fff", strokeStyle: "#000a", lineWidth: 6 });
  pen.strokeText(label, 0, 2);
  pen.fillText(label, 0, 2);
  return tile;
}

/** @param {Shape} shape */
function outline(shape) {
  const sides = shape === "square" ? 4 : 6;
  const radius = 0.97 * SPACE / 2 / Math.cos(Math.PI / sides);
  const path = new Path2D();
  for (let corner = 0; corner < sides; corner++) {
    const angle = 2 * Math.PI * (corner + (shape === "hex-columns" ? 0 : 0.5)) / sides;
    path.lineTo(radius * Math.cos(angle), radius * Math.sin(angle));
  }
  return path;
}

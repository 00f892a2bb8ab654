// The measures of a hex grid, and nothing else of it. The typings give no formulas, so these are what we believe.
import { SquareGrid } from "./grid.mjs";

const TALL = 2 / Math.sqrt(3);

export class HexagonalGrid extends SquareGrid {
  constructor(config) {
    super(config);
    Object.assign(this, { columns: config.type >= 4, even: config.type % 2 === 1 });
    this[this.columns ? "sizeX" : "sizeY"] *= TALL;
  }

  /** From one space to the next, in x and y. */
  get _steps() {
    return this.#turned(this.size, 0.75 * TALL * this.size);
  }

  #turned(along, across) {
    return this.columns ? [across, along] : [along, across];
  }

  getCenterPoint({ i, j }) {
    const [place, line] = this.#turned(j, i);
    const isShifted = line % 2 === (this.even ? 0 : 1);
    const [x, y] = this.#turned((place + (isShifted ? 0.5 : 0)) * this.size, (0.75 * line + 0.5) * TALL * this.size);
    return { x, y };
  }

  /** A token's box, and its centre as the mean of its hexes. For whole sizes only. */
  _footprint({ width, height, shape }) {
    const [widest, count] = this.#turned(width, height);
    const last = count - 1;
    const widestLine = [Math.floor(last / 2), Math.ceil(last / 2), last, 0][shape];
    const lines = Array.from({ length: count }, (_each, line) => (
      Array(widestLine === undefined ? widest : widest - Math.abs(line - widestLine)).fill(line)
    )).flat();
    const across = (line) => (0.75 * line + 0.5) * TALL * this.size;
    const [boxWidth, boxHeight] = this.#turned(widest * this.size, across(last) + across(0));
    const [x, y] = this.#turned(widest * this.size / 2, across(lines.reduce((a, b) => a + b) / lines.length));
    return { width: boxWidth, height: boxHeight, x, y };
  }
}

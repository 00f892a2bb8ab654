/** Which part of the scene a canvas shows. */

const MARGIN = 14;

export class Camera {
  /** The scene's point at the top left corner. */
  x = 0;
  y = 0;
  /** Canvas pixels to one of the scene's. */
  scale = 1;
  width = 1;
  height = 1;

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  toScreen(x, y) {
    return [(x - this.x) * this.scale, (y - this.y) * this.scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  toScene(x, y) {
    return [this.x + x / this.scale, this.y + y / this.scale];
  }

  /**
   * @param {Box} box
   * @returns {[x: number, y: number, width: number, height: number]}
   */
  rectangle([left, top, right, bottom]) {
    return [...this.toScreen(left, top), (right - left) * this.scale, (bottom - top) * this.scale];
  }

  /** @param {Box} box Any two opposite corners. */
  shows([x0, y0, x1, y1]) {
    const across = Math.max(x0, x1) >= this.x && Math.min(x0, x1) <= this.x + this.width / this.scale;
    return across && Math.max(y0, y1) >= this.y && Math.min(y0, y1) <= this.y + this.height / this.scale;
  }

  /** @param {Box} box */
  scaleToFit([left, top, right, bottom], margin = MARGIN) {
    const [width, height] = [this.width, this.height].map((side) => Math.max(side - 2 * margin, 1));
    return Math.min(width / (right - left), height / (bottom - top));
  }

  /** @param {Box} box */
  fit(box, margin = MARGIN) {
    this.scale = this.scaleToFit(box, margin);
    this.centreOn((box[0] + box[2]) / 2, (box[1] + box[3]) / 2);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  centreOn(x, y) {
    this.x = x - this.width / 2 / this.scale;
    this.y = y - this.height / 2 / this.scale;
  }
}

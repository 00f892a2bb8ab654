export class SquareGrid {
  constructor({ type, size, distance, units, diagonals }) {
    Object.assign(this, { type, size, sizeX: size, sizeY: size, distance, units, diagonals });
    Object.assign(this, { isGridless: type === 0, isSquare: type === 1, isHexagonal: type > 1 });
  }

  getOffset({ x, y, i, j }) {
    return { i: i ?? Math.floor(y / this.size), j: j ?? Math.floor(x / this.size) };
  }

  getTopLeftPoint(coordinates) {
    const { i, j } = this.getOffset(coordinates);
    return { x: j * this.size, y: i * this.size };
  }

  getCenterPoint(coordinates) {
    const { x, y } = this.getTopLeftPoint(coordinates);
    return { x: x + this.size / 2, y: y + this.size / 2 };
  }

  measurePath(points) {
    const total = { distance: 0, spaces: 0, diagonals: 0 };
    points.slice(1).forEach((to, index) => {
      if (to.teleport) return;
      const [across, down] = ["x", "y"].map((axis) => Math.abs(to[axis] - points[index][axis]) / this.size);
      total.spaces += Math.max(across, down);
      total.diagonals += Math.min(across, down);
      total.distance += Math.hypot(across, down) * this.distance;
    });
    const { spaces, diagonals: count } = total;
    const extra = [0, count * (Math.SQRT2 - 1), count / 2, count, Math.floor(count / 2), Math.ceil(count / 2), count];
    if (!this.isGridless) total.distance = (spaces + extra[this.diagonals]) * this.distance;
    return { ...total, cost: total.distance };
  }
}

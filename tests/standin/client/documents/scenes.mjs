import { deepClone } from "../../common/utils.mjs";
import { SquareGrid } from "../canvas/grid.mjs";
import { HexagonalGrid } from "../canvas/hexes.mjs";
import { Document } from "./document.mjs";

export class Scene extends Document {
  static documentName = "Scene";

  get isView() {
    return canvas.scene === this;
  }

  prepareData() {
    const { width, height, padding, grid: { type, distance, units }, flags } = this._source;
    const size = this._source.grid.size * (type > 1 && flags.core?.legacyHex ? Math.sqrt(3) / 2 : 1);
    const diagonals = game.settings.get("core", "gridDiagonals");
    this.grid = new (type > 1 ? HexagonalGrid : SquareGrid)({ ...this._source.grid, size, diagonals });
    const steps = this.grid._steps ?? [size, size];
    const [sceneX, sceneY] = [width, height].map((side, axis) => Math.ceil(padding * side / steps[axis]) * steps[axis]);
    const rect = new PIXI.Rectangle(0, 0, width + 2 * sceneX, height + 2 * sceneY);
    this.dimensions = {
      width: rect.width, height: rect.height, rect, size, distance, units, distancePixels: size / distance,
      sceneX, sceneY, sceneWidth: width, sceneHeight: height,
      sceneRect: new PIXI.Rectangle(sceneX, sceneY, width, height), maxR: Math.hypot(rect.width, rect.height),
    };
  }

  getDimensions() {
    return this.dimensions;
  }

  async view() {
    if (!this.isView) await canvas.draw(this);
    return this;
  }

  activate() {
    return this.update({ active: true });
  }

  /** This user's own changes to the viewed scene enter the undo history, unless they carry `isUndo`. */
  _preChangeDescendants(type, action, result, options) {
    if (type !== "Token" || !this.isView || options.isUndo) return;
    canvas.tokens.storeHistory(action, result.map((entry) => {
      if (action === "create") return { _id: entry._id };
      const original = this.tokens.get(entry._id ?? entry).toObject();
      if (action === "delete") return original;
      return Object.fromEntries(Object.keys(entry).map((key) => [key, deepClone(original[key])]));
    }));
  }

  _onDescendantChange(type) {
    if (this.isView && type !== "Token") canvas.perception.update({ refreshVision: true, refreshLighting: true });
  }

  _onUpdate(changed) {
    const redraws = ["grid", "width", "height", "padding", "tokenVision"].some((key) => key in changed);
    if (this.isView ? redraws : changed.active) canvas.draw(this);
    else if (this.isView && changed.environment) canvas.perception.update({ refreshVision: true });
  }

  _onDelete() {
    if (this.isView) canvas.draw(null);
  }
}

export class WallDocument extends Document {
  static documentName = "Wall";

  get isDoor() {
    return this.door > 0;
  }

  get isOpen() {
    return this.isDoor && this.ds === 1;
  }
}

export class AmbientLightDocument extends Document {
  static documentName = "AmbientLight";
}

export class TileDocument extends Document {
  static documentName = "Tile";
}

export class RegionDocument extends Document {
  static documentName = "Region";
  #object;

  get object() {
    if (!this.parent?.isView || game.release.generation < 14) return null;
    return this.#object ??= new CONFIG.Region.objectClass(this);
  }

  prepareData() {
    this.elevation.bottom ??= -Infinity;
    this.elevation.top ??= Infinity;
  }
}

export class RegionBehavior extends Document {
  static documentName = "RegionBehavior";

  get region() {
    return this.parent;
  }

  get scene() {
    return this.parent.parent;
  }
}

export class Level extends Document {
  static documentName = "Level";

  get isView() {
    return canvas.level === this;
  }

  get isVisible() {
    return this.isView || (this.parent.isView && canvas.level._source.visibility.levels.includes(this.id));
  }
}

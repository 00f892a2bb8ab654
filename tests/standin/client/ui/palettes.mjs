// v14's palettes: config sheets that edit all that is selected, as each field changes (foundry-vtt-types 14,
// `client/applications/sheets/palette/`).
import { RegionConfig, TileConfig, WallConfig } from "./sheets.mjs";

const PlaceablePaletteMixin = (Config) => class PlaceablePalette extends Config {
  static DEFAULT_OPTIONS = {
    classes: ["placeable-palette", "faded-ui"], form: { closeOnSubmit: false, submitOnChange: true },
  };
};

export class TilePalette extends PlaceablePaletteMixin(TileConfig) {}
export class WallPalette extends PlaceablePaletteMixin(WallConfig) {}
export class RegionPalette extends PlaceablePaletteMixin(RegionConfig) {}

// Foundry's own measures of a scene and its tokens, so that in play the service needs no formula for them.

/** @param {SceneDoc} scene */
export function measuresOf({ grid, dimensions }) {
  const { x, y, width, height } = dimensions.sceneRect;
  const first = grid.isGridless ? { x: grid.size / 2, y: grid.size / 2 } : grid.getCenterPoint({ i: 0, j: 0 });
  return { space: grid.size, map: [x, y, width, height], origin: [first.x, first.y] };
}

/**
 * @param {TokenDoc} token
 * @returns {number[] | undefined}  On hexes: its width and height, and its centre from its corner, in pixels.
 */
export function footprintOf(token) {
  if (!token.parent?.grid.isHexagonal) return undefined;
  const { width, height } = token._source;
  const shape = /** @type {CONST.TOKEN_SHAPES} */ (token._source.shape);
  const size = token.getSize({ width, height });
  const centre = token.getCenterPoint({ x: 0, y: 0, elevation: 0, width, height, shape });
  return [size.width, size.height, centre.x, centre.y];
}

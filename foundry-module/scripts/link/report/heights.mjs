// What the Wall Height and Levels modules make of documents. They say it only of what is on screen.

/** @param {string} id */
function isActive(id) {
  return game.modules.get(id)?.active ?? false;
}

/** @param {string} key */
function wallHeightSetting(key) {
  const settings = /** @type {Modules.Settings} */ (/** @type {unknown} */ (game.settings));
  return settings.settings.has(`wall-height.${key}`) ? settings.get("wall-height", key) : undefined;
}

/**
 * The elevation that a token sees from while Wall Height is on. Its settings, and their defaults, are those of 7.0.
 * @param {TokenDoc} token
 * @returns {{losHeight?: number}}
 */
export function eyeLevel(token) {
  if (!isActive("wall-height")) return {};
  const { elevation, width, height, texture, flags } = /** @type {Modules.TallToken} */ (token._source);
  const scale = (Math.abs(texture?.scaleX ?? 1) + Math.abs(texture?.scaleY ?? 1)) / 2;
  const side = Math.max(width, height) * scale * (token.parent?.grid.distance ?? 0);
  const usual = wallHeightSetting("autoLOSHeight") === false
    ? Number(wallHeightSetting("defaultLosHeight") ?? 6)
    : Number(wallHeightSetting("losHeightMulti") ?? 0.89) * side;
  const standing = Number(flags["wall-height"]?.tokenHeight) || usual;
  const isDucking = isActive("levelsautocover") && flags.levelsautocover?.ducking;
  return { losHeight: elevation + (isDucking ? standing / 3 : standing) };
}

/**
 * While Levels is on, every tile and the scene's background are floors. The service knows them by having its flags.
 * @param {string} kind
 * @returns {{levels?: object}}
 */
export function floorFlags(kind) {
  return (kind === "tile" || kind === "scene") && isActive("levels") ? { levels: {} } : {};
}

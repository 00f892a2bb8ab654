/**
 * @param {unknown} uuid  As another module has stored it.
 * @returns {TokenDoc | undefined}  Undefined for anything but a token's.
 */
export function tokenAt(uuid) {
  const [, scene = "", token = ""] = /^Scene\.(\w+)\.Token\.(\w+)$/.exec(String(uuid)) ?? [];
  return game.scenes.get(scene)?.tokens.get(token);
}

/**
 * The players who own a token.
 * @param {TokenDoc} token
 * @returns {User[]}
 */
export function playersOf(token) {
  return game.users.filter((user) => !user.isGM && token.testUserPermission(user, "OWNER"));
}

/** The scene on this screen, or the active one where the canvas is switched off. */
export function currentScene() {
  return canvas.scene ?? game.scenes.active ?? null;
}

/** @returns {TokenDoc[]} */
export function targetedTokens() {
  return [...game.user.targets].map((token) => token.document);
}

/** @returns {TokenDoc[]} */
function controlledTokens() {
  return (canvas.tokens?.controlled ?? []).map((token) => token.document);
}

/**
 * The selected tokens; for a player who has selected none, their character's token or their only one.
 * @returns {TokenDoc[]}
 */
export function chosenTokens() {
  const controlled = controlledTokens();
  if (controlled.length || game.user.isGM) return controlled;
  const owned = currentScene()?.tokens.filter((token) => token.isOwner && !!token.actorId) ?? [];
  const characters = owned.filter((token) => token.actorId === game.user.character?.id);
  return [characters, owned].find((tokens) => tokens.length === 1) ?? [];
}

/**
 * The token through which an actor is acting, if it has one on the table.
 * @param {Actor | null | undefined} actor
 * @returns {TokenDoc | undefined}
 */
export function tokenOf(actor) {
  if (!actor) return undefined;
  if (actor.token) return actor.token;
  const candidates = [controlledTokens(), currentScene()?.tokens.contents, game.scenes.active?.tokens.contents];
  return candidates.flat().find((token) => token?.actorLink && token.actorId === actor.id);
}

/**
 * @param {SceneDoc} scene
 * @param {unknown} ids
 * @returns {TokenDoc[]}  Those that still exist.
 */
export function tokensById(scene, ids) {
  return Array.isArray(ids) ? ids.flatMap((id) => scene.tokens.get(id) ?? []) : [];
}

/**
 * Updates tokens in one request, which Ctrl+Z does not take back.
 * @param {SceneDoc} scene
 * @param {[TokenDoc, Record<string, unknown>][]} changes
 * @param {Stealth.Operation} [options]
 */
export async function updateTokens(scene, changes, options) {
  const updates = changes
    .filter(([token, data]) => scene.tokens.has(token.id) && Object.keys(data).length)
    .map(([token, data]) => ({ ...data, _id: token.id }));
  if (!updates.length) return;
  await scene.updateEmbeddedDocuments("Token", updates, /** @type {object} */ ({ ...options, isUndo: true }));
}

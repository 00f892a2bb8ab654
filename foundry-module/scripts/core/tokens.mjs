import { isEnabled } from "./settings.mjs";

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
 * The token through which an actor is acting, if it has one on a scene.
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
 * The token of an actor that this user has just made act, while the module is on.
 * @param {Actor | null | undefined} actor
 */
export function actingToken(actor) {
  const token = isEnabled() ? tokenOf(actor) : undefined;
  return token?.isOwner ? token : undefined;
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
 * @returns {Promise<TokenDoc[]>}  Those that were changed. Another module can veto a token's update.
 */
export async function updateTokens(scene, changes, options) {
  const updates = changes
    .filter(([token, data]) => scene.tokens.has(token.id) && Object.keys(data).length)
    .map(([token, data]) => ({ ...data, _id: token.id }));
  if (!updates.length) return [];
  /** @param {boolean} isUndo */
  const send = async (isUndo) => (
    await scene.updateEmbeddedDocuments("Token", updates, /** @type {object} */ ({ ...options, isUndo })) ?? []
  );
  if (!changes.some(([token]) => isMidWalk(token))) return send(true);
  // Foundry's movement reads `isUndo` too, so a token with checkpoints ahead gets a plain update.
  const earlier = new Set(canvas.tokens?.history);
  const updated = await send(false);
  const history = canvas.tokens?.history ?? [];
  const ours = history.findLastIndex((entry) => !earlier.has(entry) && isRecordOf(entry, updated));
  if (ours >= 0) history.splice(ours, 1);
  return updated;
}

/** @param {TokenDoc} token */
function isMidWalk({ movement }) {
  return movement?.state === "pending" || movement?.state === "paused";
}

/**
 * Whether an entry of the undo history would take back a write of these tokens' flags.
 * @param {{type: string, data: {_id: string}[]}} entry
 * @param {TokenDoc[]} tokens
 */
function isRecordOf({ type, data }, tokens) {
  return type === "update" && data.every((each) => "flags" in each && tokens.some(({ id }) => id === each._id));
}

import { isSneaking } from "../core/states.mjs";
import { drawClues, removeClues } from "./clues.mjs";
import { extendCombatant } from "./combatant.mjs";
import { guarded } from "./guard.mjs";
import { advanceJourneys, noteFlags, noteMove, resetJourneys } from "./journey.mjs";
import { allowsBubble, extendInterface, extendMessage, extendRegion, releaseLostTargets } from "./leaks.mjs";
import { registerTargetKey, removeMarkers } from "./markers.mjs";
import { registerPf2eDrawing } from "./pf2e.mjs";
import { extendPlaceableTab, refreshPlaceables } from "./placeables.mjs";
import { extendRuler, extendToken } from "./token.mjs";
import { dissolveTelltaleGroups, extendTracker, refreshTracker } from "./tracker.mjs";

/** The fields of a token that can change what is drawn of other tokens. */
const OBSERVER_FIELDS = ["hidden", "disposition", "actorId", "actorLink", "delta", "name"];

/** The events after which the user may look through other eyes, or another token has the turn. */
const VIEWER_HOOKS = /** @type {const} */ ([
  "controlToken", "createActor", "updateActor", "deleteActor", "updateCombat", "deleteCombat",
]);

let settling = false;
let following = false;

/** Makes this client draw sneaking tokens from their flags. Call it at `init`. */
export function registerDrawing() {
  CONFIG.Token.objectClass = extendToken(CONFIG.Token.objectClass);
  if (CONFIG.Token.rulerClass) {
    CONFIG.Token.rulerClass = extendRuler(/** @type {Parameters<typeof extendRuler>[0]} */ (CONFIG.Token.rulerClass));
  }
  CONFIG.Canvas.groups.interface.groupClass = extendInterface(CONFIG.Canvas.groups.interface.groupClass);
  if (game.release.generation >= 14) CONFIG.Region.objectClass = extendRegion(CONFIG.Region.objectClass);
  CONFIG.ChatMessage.documentClass = /** @type {typeof ChatMessage} */ (
    /** @type {unknown} */ (extendMessage(CONFIG.ChatMessage.documentClass))
  );
  CONFIG.Combatant.documentClass = /** @type {typeof Combatant} */ (
    /** @type {unknown} */ (extendCombatant(CONFIG.Combatant.documentClass))
  );
  CONFIG.ui.combat = extendTracker(/** @type {Parameters<typeof extendTracker>[0]} */ (CONFIG.ui.combat));
  for (const { sidebar } of /** @type {Stealth.PlaceableConfig[]} */ ([CONFIG.Token, CONFIG.Region])) {
    if (sidebar?.applicationClass) sidebar.applicationClass = extendPlaceableTab(sidebar.applicationClass);
  }
  if (game.system.id === "pf2e") registerPf2eDrawing();
  registerTargetKey();

  Hooks.on("canvasReady", () => guarded(onCanvasReady));
  Hooks.on("canvasTearDown", () => guarded(onCanvasTearDown));
  Hooks.on("createToken", (token) => guarded(() => onTokenCameOrWent(token)));
  Hooks.on("deleteToken", (token) => guarded(() => onTokenCameOrWent(token)));
  Hooks.on("updateToken", (token, changed) => guarded(() => onTokenUpdated(token, changed)));
  Hooks.on("moveToken", (token, movement) => guarded(() => onTokenMoved(token, movement)));
  for (const hook of VIEWER_HOOKS) Hooks.on(hook, redrawSneaks);
  Hooks.on("targetToken", (_user, token) => redraw(isSneaking(token.document) ? [token] : []));
  Hooks.on("stealth-bridge.switched", redrawAll);
  Hooks.on("stealth-bridge.settingsChanged", redrawAll);
  Hooks.on("chatBubbleHTML", allowsBubble);
  Hooks.on("renderCombatTracker", dissolveTelltaleGroups);
}

function onCanvasReady() {
  resetJourneys(canvas.scene?.tokens ?? []);
  redrawSneaks();
}

function onCanvasTearDown() {
  resetJourneys([]);
  removeMarkers();
  removeClues();
}

/** @param {TokenDoc} token */
function onTokenCameOrWent(token) {
  redrawSneaks();
  if (isOnScreen(token)) noteFlags(token);
}

/**
 * @param {TokenDoc} token
 * @param {object} changed
 */
function onTokenUpdated(token, changed) {
  if (OBSERVER_FIELDS.some((field) => field in changed)) redrawSneaks();
  if (!Object.keys(changed).some((key) => key.endsWith("flags"))) return;
  redraw([token.object, ...targetedTokens()]);
  if (isOnScreen(token)) noteFlags(token);
}

/**
 * @param {TokenDoc} token
 * @param {Stealth.Movement} movement
 */
function onTokenMoved(token, movement) {
  if (!isOnScreen(token) || !noteMove(token, movement) || following) return;
  following = true;
  canvas.app?.ticker.add(onFrame);
}

function onFrame() {
  following = guarded(followAnimations) ?? false;
  if (!following) canvas.app?.ticker.remove(onFrame);
}

/** @returns {boolean}  Whether any go on. */
function followAnimations() {
  const { revealed, moving } = advanceJourneys();
  if (revealed.length) redraw(revealed.map((token) => token.object));
  return moving;
}

/** @param {TokenDoc} token */
function isOnScreen(token) {
  return token.parent?.id === canvas.scene?.id;
}

/** Whose turn it is, and who has found that token, decides which target marks are drawn. */
function targetedTokens() {
  return game.users.contents.flatMap((user) => [...user.targets]);
}

function redrawAll() {
  redraw(canvas.tokens?.placeables ?? []);
}

function redrawSneaks() {
  guarded(() => {
    const sneaks = canvas.tokens?.placeables.filter((token) => isSneaking(token.document)) ?? [];
    redraw([...sneaks, ...targetedTokens()]);
  });
}

/**
 * Foundry applies render flags before it paints the next frame. Targets and the sidebar wait only for the end of
 * the present event, since a change of selection passes through "nothing selected".
 * @param {(TokenObject | null)[]} tokens  Null for a token that is not on screen.
 */
function redraw(tokens) {
  for (const token of tokens) {
    if (!token || token.destroyed) continue;
    token.renderFlags.set({ refreshState: true, refreshVisibility: true });
    for (const { object } of token.document.attachments?.regions ?? []) object?.renderFlags.set({ refreshState: true });
  }
  if (settling) return;
  settling = true;
  queueMicrotask(() => {
    settling = false;
    guarded(releaseLostTargets);
    guarded(refreshTracker);
    guarded(refreshPlaceables);
    guarded(drawClues);
    Hooks.callAll("stealth-bridge.redrawn");
  });
}

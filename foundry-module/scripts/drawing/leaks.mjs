// What would give a token away although it is not drawn. Its nameplate, bars, effects and tooltip are its children.

import { flagOf } from "../core/flags.mjs";
import { isFound } from "../core/seen-by.mjs";
import { guarded, isAttachedToConcealed, isConcealed, safeViewOf } from "./guard.mjs";
import { isSameSpot } from "./route.mjs";

/** A player keeps a target only while knowing where it is. The GM's targets are the GM's business. */
export function releaseLostTargets() {
  if (game.user.isGM) return;
  for (const token of [...game.user.targets]) {
    const view = safeViewOf(token.document);
    if (view && (!isFound(view.state) || token.document.hidden)) token.setTarget(false, { releaseOthers: false });
  }
}

/**
 * Target marks belong to users. On an unfound token's turn, those of whoever plays it are left out while drawing.
 * @param {Set<User.Stored>} targeted  The users who target a token.
 * @param {() => void} draw
 */
export function withoutTelltaleTargets(targeted, draw) {
  const telltale = (targeted.size && guarded(() => playersOfUnfoundTurn(targeted))) || [];
  for (const user of telltale) targeted.delete(user);
  try {
    draw();
  } finally {
    for (const user of telltale) targeted.add(user);
  }
}

/** @param {Set<User.Stored>} users */
function playersOfUnfoundTurn(users) {
  const acting = game.combat?.combatant?.token;
  const view = acting && !game.user.isGM ? safeViewOf(acting) : null;
  if (!view || isFound(view.state)) return [];
  return [...users].filter((user) => user.isGM || acting?.actor?.testUserPermission(user, "OWNER"));
}

/**
 * Answers the `chatBubbleHTML` hook.
 * @param {TokenObject} token
 */
export function allowsBubble(token) {
  const view = safeViewOf(token.document);
  return !view || view.insider === true || (view.state === "observed" && token.visible);
}

/**
 * Scrolling text is not told whose it is, but it starts from its token.
 * @param {typeof foundry.canvas.groups.InterfaceCanvasGroup} Base
 */
export function extendInterface(Base) {
  return class StealthInterfaceGroup extends Base {
    /**
     * @override
     * @param {Parameters<foundry.canvas.groups.InterfaceCanvasGroup["createScrollingText"]>} args
     */
    async createScrollingText(...args) {
      return guarded(() => isConcealedAt(args[0])) ? undefined : super.createScrollingText(...args);
    }
  };
}

/**
 * Text from elsewhere on a concealed token is its own too, unless it starts at the centre of one that is shown.
 * @param {{x: number, y: number}} point
 */
function isConcealedAt(point) {
  const here = canvas.tokens?.placeables.filter((token) => token.bounds.contains(point.x, point.y)) ?? [];
  const centred = here.filter((token) => isSameSpot(token.center, point));
  return (centred.length ? centred : here).some((token) => isConcealed(token.document));
}

/**
 * Foundry shows a whisper to its author too. These players' cards would only repeat what the GM is told, or pile up.
 * @param {ChatMessage} message
 */
function isEcho(message) {
  const lines = flagOf(message, "card")?.lines;
  return Array.isArray(lines) && ["card.search-finds", "card.pointed"].includes(lines[0]?.code);
}

/**
 * Foundry tells everyone that a private roll was made, and at initiative that would count the unseen for the players.
 * @param {typeof ChatMessage} Base
 */
export function extendMessage(Base) {
  return class StealthChatMessage extends Base {
    /**
     * @override
     * @returns {boolean}
     */
    get visible() {
      const isForOthers = this.whisper.length > 0 && !this.whisper.includes(game.user.id);
      const isKeptBack = isEcho(this) || (flagOf(this, "secret") === true && !this.isAuthor);
      return super.visible && !(isForOthers && isKeptBack);
    }
  };
}

/** @param {typeof foundry.canvas.placeables.Region} Base */
export function extendRegion(Base) {
  return class StealthRegion extends Base {
    /** @override */
    get isVisible() {
      return super.isVisible && !isAttachedToConcealed(this.document);
    }
  };
}

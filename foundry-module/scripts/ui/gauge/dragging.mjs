// Learns of this user's drags from the token's ruler, which Foundry refreshes with every change of a planned path.

import { isTeleport } from "../../link/report/documents.mjs";

/** @typedef {Stealth.Place & {teleport: boolean}} Waypoint  Of the token's centre. */

/** @type {WeakSet<TokenDoc>} */
const dragged = new WeakSet();

/** @param {(token: TokenDoc, planned: () => Waypoint[]) => void} tell  Call this at `init`. */
export function onDrag(tell) {
  const Base = /** @type {typeof foundry.canvas.placeables.tokens.TokenRuler | undefined} */ (CONFIG.Token.rulerClass);
  if (!Base) return;
  CONFIG.Token.rulerClass = class StealthGaugeRuler extends Base {
    /**
     * @override
     * @param {foundry.canvas.placeables.tokens.TokenRuler.Data} data
     */
    refresh(data) {
      super.refresh(data);
      const token = this.token.document;
      const plan = /** @type {Stealth.PlannedMovement | undefined} */ (data.plannedMovement[game.user.id]);
      // It is also refreshed at every frame of every move.
      if (plan) dragged.add(token);
      else if (!dragged.delete(token)) return;
      // Outside Foundry's drawing, which an error would stop.
      queueMicrotask(() => tell(token, () => cornersOf(token, plan?.foundPath ?? [])));
    }
  };
}

/**
 * @param {TokenDoc} token
 * @param {Stealth.PlannedMovement["foundPath"]} path  It begins where the token stands.
 * @returns {Waypoint[]}
 */
function cornersOf(token, path) {
  return path.slice(1).filter(({ intermediate }) => !intermediate).map((waypoint) => {
    const { x, y } = token.getCenterPoint(waypoint);
    const { elevation = token._source.elevation, level } = waypoint;
    return { x, y, elevation, level, teleport: isTeleport(waypoint) };
  });
}

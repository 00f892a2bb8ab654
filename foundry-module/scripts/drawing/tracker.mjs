import { iconUrl } from "../core/icons.mjs";
import { text } from "../core/wording.mjs";
import { isOtherwiseVisible, rowOf } from "./combatant.mjs";
import { guarded, isConcealed } from "./guard.mjs";

/**
 * @typedef {foundry.applications.sidebar.tabs.CombatTracker.RenderContext
 *   & Partial<foundry.applications.sidebar.tabs.CombatTracker.TrackerContext>} TrackerContext
 */

/** The rows that differed from Foundry's own when the tracker was last drawn. */
let drawnRows = "";

/** Of every combat, since another module's tracker may show one that the sidebar does not. */
function maskedRows() {
  return game.combats.contents.flatMap((combat) => combat.combatants.contents)
    .map((combatant) => [combatant.id, rowOf(combatant)]).filter(([, row]) => row !== "named").join();
}

/** Draws the tracker again if a row has to change. Other modules' trackers redraw when it does. */
export function refreshTracker() {
  const rows = maskedRows();
  if (rows === drawnRows) return;
  drawnRows = rows;
  ui.combat?.render();
  if (ui.combat?.popout?.rendered) ui.combat.popout.render();
}

/**
 * Masks the rows before they become HTML, so that a name is never on the page.
 * @param {typeof foundry.applications.sidebar.tabs.CombatTracker} Base
 */
export function extendTracker(Base) {
  return class StealthCombatTracker extends Base {
    /**
     * @override
     * @param {TrackerContext} context
     * @param {foundry.applications.sidebar.tabs.CombatTracker.RenderOptions} options
     */
    async _prepareTrackerContext(context, options) {
      const result = await super._prepareTrackerContext(context, options);
      const combat = this.viewed;
      drawnRows = maskedRows();
      if (!drawnRows || !combat || !context.turns) return result;
      const turns = context.turns.filter(({ id }) => rowOf(combat.combatants.get(id)) === "named");
      context.turns = turns;
      // Foundry has left these out, since they are not `visible`.
      for (const [index, combatant] of combat.turns.entries()) {
        if (rowOf(combatant) !== "anonymous" || !isOtherwiseVisible(combatant)) continue;
        const later = new Set(combat.turns.slice(index).map(({ id }) => id));
        const place = turns.findIndex(({ id }) => later.has(id));
        const turn = await this._prepareTurnContext(combat, /** @type {Combatant.Stored} */ (combatant), index);
        turns.splice(place < 0 ? turns.length : place, 0, anonymous(turn));
      }
      return result;
    }

    /**
     * @override
     * @param {TokenObject} token
     */
    _isTokenVisible(token) {
      return !isConcealed(token.document) && super._isTokenVisible(token);
    }

    /**
     * @override
     * @param {Combatant.Stored} combatant
     */
    _onPanToCombatant(combatant) {
      return isOutOfReach(combatant) ? undefined : super._onPanToCombatant(combatant);
    }

    /**
     * @override
     * @param {Combatant.Stored} combatant
     */
    _onPingCombatant(combatant) {
      return isOutOfReach(combatant) ? undefined : super._onPingCombatant(combatant);
    }
  };
}

/** @param {Combatant} combatant */
function isOutOfReach(combatant) {
  return !game.user.isGM && combatant.token && isConcealed(combatant.token);
}

/** @param {foundry.applications.sidebar.tabs.CombatTracker.TurnContext} turn */
function anonymous(turn) {
  const effects = { icons: [], tooltip: "" };
  // Foundry rounds the initiative only of the rows that it lists itself.
  const initiative = typeof turn.initiative === "number" ? Math.floor(turn.initiative) : turn.initiative;
  const mask = { name: text("drawing.someone"), img: iconUrl("someone"), effects, resource: null, canPing: false };
  return { ...turn, ...mask, initiative };
}

/**
 * dnd5e gathers like creatures under a heading with their name. That would name an anonymous row, and a group of
 * one would tell of the rest.
 * @param {{viewed: Combat | null}} tracker
 * @param {HTMLElement} element
 */
export function dissolveTelltaleGroups(tracker, element) {
  guarded(() => {
    for (const group of element.querySelectorAll(".combatant-group")) {
      const rows = [...group.querySelectorAll("[data-combatant-id]")];
      const ids = rows.map((row) => row.getAttribute("data-combatant-id") ?? "");
      const combatants = ids.map((id) => tracker.viewed?.combatants.get(id));
      if (rows.length < 2 || combatants.some((combatant) => rowOf(combatant) !== "named")) group.replaceWith(...rows);
    }
  });
}

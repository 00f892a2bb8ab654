import { iconUrl } from "../core/icons.mjs";
import { text } from "../core/wording.mjs";
import { guarded, isConcealed, safeViewOf } from "./guard.mjs";
import { mayKnowName } from "./view.mjs";

/**
 * @typedef {foundry.applications.sidebar.tabs.CombatTracker.RenderContext
 *   & Partial<foundry.applications.sidebar.tabs.CombatTracker.TrackerContext>} TrackerContext
 */

/** The rows that differed from Foundry's own when the tracker was last drawn. */
let drawnRows = "";

/**
 * Judged from documents, since the combat's scene may not be on screen. The GM runs the combat, and keeps every row.
 * @param {Combatant | undefined} combatant
 * @returns {"named" | "anonymous" | "none"}
 */
function rowOf(combatant) {
  const token = combatant?.token;
  const view = token && !game.user.isGM ? safeViewOf(token) : null;
  if (!token || !view || view.state === "observed") return "named";
  if (view.state === "unnoticed") return "none";
  return guarded(() => mayKnowName(token)) ? "named" : "anonymous";
}

/** @param {Combat | null | undefined} combat */
function maskedRows(combat) {
  return [...combat?.combatants ?? []].map((combatant) => [combatant.id, rowOf(combatant)])
    .filter(([, row]) => row !== "named").join();
}

/** Draws the tracker again if a row has to change. */
export function refreshTracker() {
  const rows = maskedRows(ui.combat?.viewed);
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
      drawnRows = maskedRows(this.viewed);
      context.turns &&= context.turns.flatMap((turn) => {
        const row = rowOf(this.viewed?.combatants.get(turn.id));
        if (row === "none") return [];
        return row === "named" ? turn : anonymous(turn);
      });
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
  return { ...turn, name: text("drawing.someone"), img: iconUrl("someone"), effects, resource: null, canPing: false };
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

import { iconUrl } from "../core/icons.mjs";
import { text } from "../core/wording.mjs";
import { guarded, isConcealed, safeViewOf } from "./guard.mjs";
import { mayKnowName } from "./view.mjs";

/** The rows that differed from Foundry's own when the tracker was last drawn. */
let drawnRows = "";

/**
 * Judged from documents, since the combat's scene may not be on screen. The GM runs the combat, and keeps every row.
 * @param {any} combatant
 * @returns {"named" | "anonymous" | "none"}
 */
function rowOf(combatant) {
  const token = combatant?.token;
  const view = token && !game.user.isGM ? safeViewOf(token) : null;
  if (!view || view.state === "observed") return "named";
  if (view.state === "unnoticed") return "none";
  return guarded(() => mayKnowName(token)) ? "named" : "anonymous";
}

/** @param {any} combat */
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
 * @param {any} Base
 * @returns {any}
 */
export function extendTracker(Base) {
  return class StealthCombatTracker extends Base {
    /**
     * @param {any} context
     * @param {unknown} options
     */
    async _prepareTrackerContext(context, options) {
      const result = await super._prepareTrackerContext(context, options);
      drawnRows = maskedRows(this.viewed);
      context.turns &&= context.turns.flatMap((/** @type {any} */ turn) => {
        const row = rowOf(this.viewed?.combatants.get(turn.id));
        if (row === "none") return [];
        return row === "named" ? turn : anonymous(turn);
      });
      return result;
    }

    /** @param {any} token */
    _isTokenVisible(token) {
      return !isConcealed(token.document) && super._isTokenVisible(token);
    }

    /** @param {any} combatant */
    _onPanToCombatant(combatant) {
      return isOutOfReach(combatant) ? undefined : super._onPanToCombatant(combatant);
    }

    /** @param {any} combatant */
    _onPingCombatant(combatant) {
      return isOutOfReach(combatant) ? undefined : super._onPingCombatant(combatant);
    }
  };
}

/** @param {any} combatant */
function isOutOfReach(combatant) {
  return !game.user.isGM && combatant.token && isConcealed(combatant.token);
}

/** @param {any} turn */
function anonymous(turn) {
  const effects = { icons: [], tooltip: "" };
  return { ...turn, name: text("drawing.someone"), img: iconUrl("someone"), effects, resource: null, canPing: false };
}

/**
 * dnd5e gathers like creatures under a heading with their name. That would name an anonymous row, and a group of
 * one would tell of the rest.
 * @param {any} tracker
 * @param {HTMLElement} element
 */
export function dissolveTelltaleGroups(tracker, element) {
  guarded(() => {
    for (const group of element.querySelectorAll(".combatant-group")) {
      const rows = [...group.querySelectorAll("[data-combatant-id]")];
      const combatants = rows.map((row) => tracker.viewed?.combatants.get(row.getAttribute("data-combatant-id")));
      if (rows.length < 2 || combatants.some((combatant) => rowOf(combatant) !== "named")) group.replaceWith(...rows);
    }
  });
}

// What a pf2e chat card with no check behind it says that its speaker has done.

import { browserRules, entryOf } from "../../core/rule-set.mjs";

/** Items that are on a creature, and not used by it. */
const BORNE = ["affliction", "condition", "effect"];
/** Tells a spell that is cast from one that is shown. With a version that lacks it, the GM is asked about both. */
const CAST = "origin:action:slug:cast-a-spell";

/**
 * @param {string[] | undefined} options
 * @param {string} prefix
 */
export function named(options, prefix) {
  return (options ?? []).filter((option) => option.startsWith(prefix)).map((option) => option.slice(prefix.length));
}

/**
 * Whether merely taking an action is no deed. One whose check becomes a deed counts at that check.
 * @param {string} action
 */
export function isQuiet(action) {
  const { quietActions, checkDeeds } = browserRules();
  return quietActions.includes(action) || Object.hasOwn(checkDeeds, action);
}

/**
 * A basic action, or drawing a weapon, leaves no flags: only its translated title.
 * @param {ChatMessage} message
 */
function titleOf({ flavor }) {
  return new DOMParser().parseFromString(flavor ?? "", "text/html").querySelector("h4 strong")?.textContent?.trim();
}

/**
 * @param {string} title  For a variant, the action's name and then its own.
 * @returns {string | undefined}
 */
function actionTitled(title) {
  const [name] = title.split(" - ");
  const actions = [...game.pf2e?.actions.values() ?? []];
  return actions.find((action) => game.i18n.localize(action.name) === name)?.slug;
}

/**
 * @param {ChatMessage} message
 * @param {Pf2e.Actor | null | undefined} actor  Its speaker.
 * @returns {string | undefined}  One of the rules' `cardDeeds`, `act` or `spell`; `item` where it may only have been
 *   shown, or be subtle.
 */
export function deedOnCard(message, actor) {
  const { origin, casting, context } = message.flags.pf2e ?? {};
  // Its origin is whatever dealt the damage.
  if (context?.type === "damage-taken" || BORNE.includes(origin?.type ?? "")) return undefined;
  if (["area-fire", "auto-fire"].includes(context?.type ?? "")) return "act";
  const title = titleOf(message);
  const isItem = Boolean(origin) || context?.type === "self-effect";
  if (!isItem && (!title || message.rolls.length)) return undefined;
  const facts = isItem
    ? [...named(origin?.rollOptions, "origin:item:"), actor?.items.get(context?.item ?? "")?.system.slug ?? ""]
    : [actionTitled(title ?? "") ?? ""];
  const own = facts.map((fact) => entryOf(browserRules().cardDeeds, fact)).find(Boolean);
  if (own) return own;
  // A spell attack counts at its roll, to which the target is still off-guard.
  if (facts.includes("trait:attack") || facts.some(isQuiet)) return undefined;
  if (!isItem) return facts[0] ? "act" : "item";
  const isCast = casting && origin?.rollOptions?.includes(CAST);
  return isCast && !facts.includes("trait:subtle") ? "spell" : "item";
}

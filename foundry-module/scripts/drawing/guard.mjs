import { MODULE_ID } from "../core/flags.mjs";
import { notify } from "../core/wording.mjs";
import { UNNOTICED, viewOf } from "./view.mjs";

let reported = false;

/**
 * Runs our part of Foundry's drawing. An error that got out would stop the canvas, and would recur at every frame.
 * @template T
 * @param {() => T} work
 * @returns {T | undefined}  Undefined after an error.
 */
export function guarded(work) {
  try {
    return work();
  } catch (error) {
    if (!reported) {
      reported = true;
      console.error(`${MODULE_ID} |`, error);
      notify("error", "drawing.failed");
    }
    return undefined;
  }
}

/**
 * This user's view of a token. After an error it is shown only to the GM and to its owners.
 * @param {any} token  A token document.
 * @returns {import("./view.mjs").View | null}
 */
export function safeViewOf(token) {
  const view = guarded(() => viewOf(token));
  if (view !== undefined) return view;
  return token.isOwner ? null : UNNOTICED;
}

/**
 * Must this user's screen leave the token itself out?
 * @param {any} token  A token document.
 */
export function isConcealed(token) {
  const view = safeViewOf(token);
  return view !== null && view.state !== "observed";
}

/**
 * In v14 a region, such as an aura, can be attached to a token and move with it.
 * @param {any} region  A region document.
 */
export function isAttachedToConcealed(region) {
  const token = region.parent?.tokens.get(region._source.attachment?.token);
  return Boolean(token) && isConcealed(token);
}

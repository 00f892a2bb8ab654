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
 * @param {TokenDoc} token
 * @returns {import("./view.mjs").View | null}
 */
export function safeViewOf(token) {
  const view = guarded(() => viewOf(token));
  if (view !== undefined) return view;
  return guarded(() => token.isOwner) ? null : UNNOTICED;
}

/**
 * Must this user's screen leave the token itself out?
 * @param {TokenDoc} token
 */
export function isConcealed(token) {
  const view = safeViewOf(token);
  return view !== null && view.state !== "observed";
}

/**
 * In v14 a region, such as an aura, can be attached to a token and move with it.
 * @param {RegionDocument} region
 */
export function isAttachedToConcealed(region) {
  const { attachment } = /** @type {{attachment?: {token: string | null}}} */ (region._source);
  const token = region.parent?.tokens.get(attachment?.token ?? "");
  return token !== undefined && isConcealed(token);
}

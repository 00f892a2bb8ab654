/** Changes the page in place, so that a half-typed path, a selection and a screen reader's place all survive. */

import { byId } from "../../dashboard/static/dom.mjs";
import { line, word } from "../../dashboard/static/words.mjs";

/**
 * One of this page's own lines.
 * @param {string} code
 * @param {Record<string, Word>} [args]
 */
export const own = (code, args) => line(`first-run.${code}`, args);

/**
 * @param {string} id
 * @param {...(Word | null | undefined | false)} sentences
 */
export function write(id, ...sentences) {
  const text = sentences.flatMap((each) => (each ? [word(each)] : [])).join(" ");
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {Record<string, unknown>} shown  By id. */
export function show(shown) {
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
}

/**
 * Its button is never `disabled`, which would drop the keyboard's focus.
 * @param {string} form
 * @param {string} button
 * @param {() => Promise<void>} submit
 */
export function onSubmit(form, button, submit) {
  byId(form).addEventListener("submit", async (event) => {
    event.preventDefault();
    if (byId(button).ariaDisabled === "true") return;
    byId(button).ariaDisabled = "true";
    await submit();
    byId(button).ariaDisabled = null;
  });
}

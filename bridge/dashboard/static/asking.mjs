/** Asks before something is thrown away. */

import { make } from "./dom.mjs";
import { say } from "./words.mjs";

/**
 * @param {string} question
 * @param {...string} choices The codes of the buttons, beside Cancel, which has the focus.
 * @returns {Promise<string>} The one that was pressed, or nothing.
 */
export function ask(question, ...choices) {
  const dialog = /** @type {HTMLDialogElement} */ (make("dialog", { "aria-labelledby": "question" }));
  const button = (/** @type {string} */ value, code = value) => (
    make("button", { value, click: () => dialog.close(value) }, say(code))
  );
  const buttons = [...choices.map((choice) => button(choice)), button("", "asking.cancel")];
  dialog.append(make("p", { id: "question" }, question), make("div.row", {}, ...buttons));
  document.body.append(dialog);
  dialog.showModal();
  buttons.at(-1)?.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue);
  }));
}

import { isRecord } from "./flags.mjs";
import { fill } from "./phrase.mjs";

/**
 * @param {string} code
 * @param {Record<string, Stealth.Wordable>} [args]
 * @returns {Stealth.Line}
 */
export function say(code, args = {}) {
  return { code, args };
}

/**
 * A line, or one of its arguments, as plain text in the reader's language.
 * @param {Stealth.Wordable} value
 * @returns {string}
 */
export function word(value) {
  if (Array.isArray(value)) return value.map(word).join(", ");
  if (value && typeof value === "object") return text(String(value.code), isRecord(value.args) ? value.args : {});
  return String(value ?? "");
}

/**
 * Plain text, never markup.
 * @param {string} code
 * @param {Record<string, Stealth.Wordable>} [args]
 * @returns {string}
 */
export function text(code, args = {}) {
  return fill(game.i18n.localize(`STEALTH.${code}`), args, word);
}

/**
 * Text made safe for HTML. Brackets, `@` and `&` are parted from what follows by a word joiner, which has no width,
 * because Foundry and game systems turn `[[/r 1d6]]`, `@UUID[…]` and `&Reference[…]` in text into rolls and links.
 * @param {string} plain
 */
export function escapeText(plain) {
  return plain
    .replace(/\[(?=\[)|[@&](?=\w+\[)/g, "$&\u2060")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Shows a notification. Foundry would read its text as HTML.
 * @param {"info" | "warn" | "error"} level
 * @param {string} code
 * @param {Record<string, Stealth.Wordable>} [args]
 */
export function notify(level, code, args) {
  ui.notifications[level](escapeText(text(code, args)));
}

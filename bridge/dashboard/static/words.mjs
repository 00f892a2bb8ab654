/** Words lines from the language files, which the service hands over with the rest of the set-up. */
import { fill } from "./phrase.mjs";

/** @type {{words: Record<string, Record<string, string>>, ruleSets: string[], defaultRules: string}} */
export const setup = await (await fetch("dashboard/setup")).json();

export let language = "en";

/** @param {string} wanted Such as `ru` or `ru-RU`. */
export function setLanguage(wanted) {
  language = Object.keys(setup.words).find((each) => wanted.startsWith(each)) ?? "en";
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.getAttribute("data-say") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) element.title = label;
  }
}

/**
 * @param {Word} what
 * @returns {string}
 */
export function word(what) {
  if (Array.isArray(what)) return what.map(word).join(", ");
  if (typeof what !== "object") return String(what);
  const phrase = setup.words[language][what.code] ?? setup.words.en[what.code] ?? what.code;
  return fill(phrase, what.args, word);
}

/**
 * One of the dashboard's own lines.
 * @param {string} code
 * @param {Record<string, Word>} args
 */
export const line = (code, args = {}) => ({ code: `dashboard.${code}`, args });

/**
 * @param {string} code
 * @param {Record<string, Word>} [args]
 */
export const say = (code, args) => word(line(code, args));

/**
 * A word that the module uses too.
 * @param {string} code
 */
export const term = (code) => word({ code, args: {} });

/** @param {string} rules */
export const rulesName = (rules) => setup.words[language][`module.ruleSet.${rules}`] ?? rules;

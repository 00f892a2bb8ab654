/** What this browser remembers, for the map and the set-up alike. Its storage may be full or switched off. */

import { field, onChoice } from "./dom.mjs";
import { language, setLanguage } from "./words.mjs";

/**
 * Applies the theme and the language, now and whenever another is chosen.
 * @param {(theme: string) => void} setTheme
 * @param {() => void} reword
 */
export function keepAppearance(setTheme, reword) {
  keep("theme", matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light", (theme) => {
    setTheme(field("theme").value = theme);
  });
  keep("language", navigator.language, (wanted) => {
    setLanguage(wanted);
    field("language").value = language;
    reword();
  });
}

/**
 * @param {string} id Of its select.
 * @param {string} fallback
 * @param {(value: string) => void} apply
 */
function keep(id, fallback, apply) {
  apply(chosen(id) ?? fallback);
  onChoice(id, (value) => {
    choose(id, value);
    apply(value);
  });
}

/** @param {string} name */
export function chosen(name) {
  try {
    return localStorage.getItem(`stealth-bridge.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function choose(name, value) {
  try {
    localStorage.setItem(`stealth-bridge.${name}`, value);
  } catch {
    // The choice lasts until the page is closed.
  }
}

/** Starts the page. Each part listens for what it shows; this one keeps the language and the theme. */

import "./socket.mjs";
import "./worlds.mjs";
import "./input.mjs";
import "./sample-bar.mjs";
import "./rehearsal-files.mjs";
import "./token-panel.mjs";
import "./sheet-panel.mjs";
import "./light-panel.mjs";
import "./pairs-panel.mjs";
import "./legend.mjs";
import "./notices.mjs";
import "./playing.mjs";
import "./first-run-link.mjs";
import { field, onChoice } from "./dom.mjs";
import { changed } from "./state.mjs";
import { setTheme } from "./theme.mjs";
import { language, setLanguage } from "./words.mjs";

preference("theme", matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light", (theme) => {
  setTheme(theme);
  field("theme").value = theme;
});

preference("language", navigator.language, (wanted) => {
  setLanguage(wanted);
  field("language").value = language;
  changed("language");
});

/**
 * @param {string} id Of its select.
 * @param {string} fallback
 * @param {(value: string) => void} apply
 */
function preference(id, fallback, apply) {
  const key = `stealth-bridge.${id}`;
  apply(unlessRefused(() => localStorage.getItem(key)) ?? fallback);
  onChoice(id, (value) => {
    unlessRefused(() => localStorage.setItem(key, value));
    apply(value);
  });
}

/**
 * A browser's storage may be full or switched off. A choice then lasts until the page is closed.
 * @template T
 * @param {() => T} use
 */
function unlessRefused(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

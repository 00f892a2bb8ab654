/** What this browser remembers, under the names that the map uses. Its storage may be full or switched off. */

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

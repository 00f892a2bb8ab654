// v14's Placeables sidebar lists the scene's tokens and regions, for players too.

import { isAttachedToConcealed, isConcealed } from "./guard.mjs";

/** Tab to the entries that it left out when it was last drawn. */
const leftOut = new WeakMap();

/**
 * @param {any} tab
 * @returns {string[]}  The ids to leave out. The GM keeps every entry, as in the tracker.
 */
function concealedIn({ collectionName }) {
  if (game.user.isGM) return [];
  const documents = [.../** @type {any} */ (canvas.scene)?.[collectionName] ?? []];
  return documents.filter(collectionName === "regions" ? isAttachedToConcealed : isConcealed).map(({ id }) => id);
}

/** Draws the open tabs again if an entry has to come or go. */
export function refreshPlaceables() {
  const directory = /** @type {any} */ (ui).placeables;
  for (const tab of [directory?.tab, directory?.popout?.tab]) {
    if (leftOut.has(tab) && leftOut.get(tab) !== concealedIn(tab).join()) tab.render();
  }
}

/**
 * Drops entries before they become HTML, so that a name is never on the page.
 * @param {any} Base
 * @returns {any}
 */
export function extendPlaceableTab(Base) {
  return class StealthPlaceableTab extends Base {
    /** @param {unknown[]} args */
    async _prepareDirectoryContext(...args) {
      const context = await super._prepareDirectoryContext(...args);
      const concealed = concealedIn(this);
      leftOut.set(this, concealed.join());
      if (!concealed.length) return context;
      for (const list of [context, ...context.groups ?? []]) {
        list.entries &&= list.entries.filter((/** @type {{id: string}} */ { id }) => !concealed.includes(id));
      }
      // A level's heading over no entries would tell that somebody is there.
      context.groups &&= context.groups.filter((/** @type {any} */ group) => group.entries?.length);
      return context;
    }
  };
}

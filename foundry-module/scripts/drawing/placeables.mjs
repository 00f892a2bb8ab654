// v14's Placeables sidebar lists the scene's tokens and regions, for players too.

import { isAttachedToConcealed, isConcealed } from "./guard.mjs";

/** @type {WeakMap<Stealth.PlaceableTab, string>}  The entries that each left out when it was last drawn. */
const leftOut = new WeakMap();

/**
 * @param {Stealth.PlaceableTab} tab
 * @returns {(string | null)[]}  The ids to leave out. The GM keeps every entry, as in the tracker.
 */
function concealedIn({ collectionName }) {
  if (game.user.isGM || !canvas.scene) return [];
  const { regions, tokens } = canvas.scene;
  const concealed = collectionName === "regions" ? regions.filter(isAttachedToConcealed) : tokens.filter(isConcealed);
  return concealed.map(({ id }) => id);
}

/** Draws the open tabs again if an entry has to come or go. */
export function refreshPlaceables() {
  /** @typedef {{tab?: Stealth.PlaceableTab, popout?: Directory}} Directory */
  const directory = /** @type {{placeables?: Directory}} */ (ui).placeables;
  for (const tab of [directory?.tab, directory?.popout?.tab]) {
    if (tab && leftOut.has(tab) && leftOut.get(tab) !== concealedIn(tab).join()) tab.render();
  }
}

/**
 * Drops entries before they become HTML, so that a name is never on the page.
 * @param {typeof Stealth.PlaceableTab} Base
 */
export function extendPlaceableTab(Base) {
  return class StealthPlaceableTab extends Base {
    /**
     * @override
     * @param {unknown[]} args
     */
    async _prepareDirectoryContext(...args) {
      const context = await super._prepareDirectoryContext(...args);
      const concealed = concealedIn(this);
      leftOut.set(this, concealed.join());
      if (!concealed.length) return context;
      for (const list of [context, ...context.groups ?? []]) {
        list.entries &&= list.entries.filter(({ id }) => !concealed.includes(id));
      }
      // A level's heading over no entries would tell that somebody is there.
      context.groups &&= context.groups.filter((group) => group.entries?.length);
      return context;
    }
  };
}

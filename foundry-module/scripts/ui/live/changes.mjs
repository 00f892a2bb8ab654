// The changes in a world after which a map or a gauge may read differently.

const ON_SCENE = ["Token", "Wall", "AmbientLight", "Region", "Tile"];
const ANYWHERE = ["Scene", "Level", "RegionBehavior", "Actor", "ActorDelta", "ActiveEffect", "Item", "Combat"];

/** @param {() => void} changed */
export function onAnyChangeOnScreen(changed) {
  for (const name of [...ON_SCENE, ...ANYWHERE]) {
    for (const action of ["create", "update", "delete"]) {
      Hooks.on(/** @type {any} */ (action + name), (/** @type {{parent: unknown}} */ document) => {
        if (ANYWHERE.includes(name) || document.parent === canvas.scene) changed();
      });
    }
  }
  Hooks.on("stealth-bridge.settingsChanged", () => changed());
}

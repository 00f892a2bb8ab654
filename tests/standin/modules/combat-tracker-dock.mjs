// Carousel Combat Tracker 4.1.7 (theripper93/combat-tracker-dock: scripts/main.js, scripts/app/CombatantPortrait.js,
// scripts/app/CombatDock.js). It asks `combatant.visible`, wraps that getter, and redraws after the sidebar.
/* global Combatant */
const dock = document.body.appendChild(Object.assign(document.createElement("div"), { id: "combat-dock" }));

/** The names of those whom its "hide until the first turn" setting keeps back. */
const notYetActed = globalThis.carouselKeepsBack = new Set();

Hooks.once("init", () => {
  const { get } = Object.getOwnPropertyDescriptor(Combatant.prototype, "visible");
  Object.defineProperty(Combatant.prototype, "visible", {
    get() {
      return get.call(this) && !notYetActed.has(this.name);
    },
  });
});

Hooks.on("renderCombatTracker", () => {
  const shown = game.combat?.turns.filter((combatant) => game.user.isGM || combatant.visible) ?? [];
  dock.replaceChildren(...shown.map(({ name, img }) => {
    const portrait = Object.assign(document.createElement("div"), { className: "combatant-portrait", innerText: name });
    portrait.style.backgroundImage = `url("${img}")`;
    return portrait;
  }));
});

// Monk's Combat Details 14.02 (ironmonk108/monks-combat-details: monks-combat-details.js). Without Carousel it replaces
// Foundry's `Combatant#visible` outright.
/* global Combatant */
Hooks.once("init", () => {
  game.settings.register("monks-combat-details", "hide-enemies", { scope: "world", type: Boolean, default: false });
  Object.defineProperty(Combatant.prototype, "visible", {
    get() {
      if (this.hidden) return this.isOwner;
      const keepsBack = game.settings.get("monks-combat-details", "hide-enemies") && !this.combat.started;
      return !keepsBack || game.user.isGM || this.hasPlayerOwner;
    },
  });
});

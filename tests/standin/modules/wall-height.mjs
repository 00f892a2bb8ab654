// Wall Height 7.0.8 (theripper93/wall-height: scripts/wall-height.js, scripts/utils.js). A token sees from `losHeight`.
// Walls' heights are left out of this model's sight.
const setting = (key) => game.settings.get("wall-height", key);

Hooks.once("init", () => {
  for (const [key, value] of Object.entries({ autoLOSHeight: true, defaultLosHeight: 6, losHeightMulti: 0.89 })) {
    game.settings.register("wall-height", key, { scope: "world", type: value.constructor, default: value });
  }
  Object.defineProperty(foundry.canvas.placeables.Token.prototype, "losHeight", {
    get() {
      const { elevation, width, height, flags, texture: { scaleX = 1, scaleY = 1 } } = this.document;
      const feet = Math.max(width, height) * canvas.scene.grid.distance * (Math.abs(scaleX) + Math.abs(scaleY)) / 2;
      const usual = setting("autoLOSHeight") ? setting("losHeightMulti") * feet : setting("defaultLosHeight");
      return elevation + (flags["wall-height"]?.tokenHeight || usual);
    },
  });
});

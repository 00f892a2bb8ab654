// Levels 6.1.0 (theripper93/Levels: scripts/handlers/sightHandler.js), which needs Wall Height. A line between two
// tokens' eyes ends at the background, and at any tile that it passes through, unless that has `noCollision`.
function isParted(from, to) {
  const spotAt = (z) => {
    const share = (z - from.losHeight) / (to.losHeight - from.losHeight);
    if (!(share > 0 && share < 1)) return null;
    return ["x", "y"].map((axis) => from.center[axis] + share * (to.center[axis] - from.center[axis]));
  };
  if (spotAt(canvas.scene.flags.levels?.backgroundElevation ?? 0)) return true;
  return canvas.scene.tiles.some(({ x, y, width, height, elevation, flags }) => {
    const spot = !flags.levels?.noCollision && spotAt(elevation);
    return spot && spot[0] >= x && spot[0] <= x + width && spot[1] >= y && spot[1] <= y + height;
  });
}

Hooks.once("canvasReady", () => {
  const prototype = Object.getPrototypeOf(canvas.visibility);
  const { testVisibility } = prototype;
  prototype.testVisibility = function (point, options = {}) {
    const eyes = canvas.effects.visionSources.filter(({ active }) => active).map(({ object }) => object);
    if (options.object?.losHeight && eyes.length && eyes.every((each) => isParted(each, options.object))) return false;
    return testVisibility.call(this, point, options);
  };
});

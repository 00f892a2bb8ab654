// What each vision source detects.
import { apart, reaches } from "./walls.mjs";

function detects(token, point, target) {
  const { document } = token;
  const stored = document.detectionModes;
  const modes = Array.isArray(stored) ? Object.fromEntries(stored.map((mode) => [mode.id, mode])) : stored;
  const inRange = (id) => modes[id]?.enabled && modes[id].range > 0
    && apart(token.center, point) <= token.getLightRadius(modes[id].range);
  if (inRange("feelTremor") || inRange("senseAll")) return true;
  if (document.hasStatusEffect(CONFIG.specialStatusEffects.BLIND)) return false;
  const cone = { rotation: document.rotation, angle: document.sight.angle };
  if (!reaches(token.center, point, "sight", cone)) return false;
  if (inRange("seeAll")) return true;
  if (target?.document?.hasStatusEffect?.(CONFIG.specialStatusEffects.INVISIBLE)) return inRange("seeInvisibility");
  return inRange("basicSight") || (inRange("lightPerception") && canvas.effects.testInsideLight(point));
}

export class CanvasVisibility extends PIXI.Container {
  get tokenVision() {
    return canvas.scene.tokenVision;
  }

  testVisibility(point, { tolerance = 2, object = null } = {}) {
    const sources = canvas.effects.visionSources.filter((source) => source.active);
    if (!sources.length) return game.user.isGM;
    const steps = tolerance > 0 ? [0, -tolerance, tolerance] : [0];
    const points = [point].flat().flatMap(({ x, y }) =>
      steps.flatMap((dx) => steps.map((dy) => ({ x: x + dx, y: y + dy }))));
    return sources.some((source) => points.some((each) => detects(source.object, each, object)));
  }

  /** Fires no refreshToken hook, and does nothing at all on a scene without token vision. */
  refresh() {
    if (!this.tokenVision) return;
    for (const token of canvas.tokens.placeables) token._refreshVisibility();
    Hooks.callAll("sightRefresh", this);
  }
}

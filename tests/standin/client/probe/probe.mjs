// `standin`: what the harness calls in a page. It is no part of Foundry, and a module must never use it.
import { queuedDice } from "../dice.mjs";
import { shown } from "../ui/notifications.mjs";
import { frames, look } from "./recorder.mjs";
import { pointer, render } from "./screen.mjs";

const frame = () => new Promise((resolve) => {
  if (canvas.initialized) canvas.app.ticker.addOnce(resolve, null, PIXI.UPDATE_PRIORITY.UTILITY);
  else resolve();
});

export const probe = {
  queuedDice, frames, look, pointer, render, notifications: shown,

  /** A scene or an actor, or whatever lies in any scene, by its id. */
  find(id) {
    const scenes = [...(canvas.scene ? [canvas.scene] : []), ...game.scenes];
    const embedded = scenes.flatMap((scene) => [scene.tokens, scene.walls, scene.lights, scene.regions, scene.tiles]);
    const found = [...embedded, game.scenes, game.actors].find((collection) => collection.has(id))?.get(id);
    if (!found) throw new Error(`Nothing in the world has the id ${id}`);
    return found;
  },

  /** Until all that the server has sent so far is handled and drawn, and no token is moving. */
  async settle() {
    await game.socket.emitWithAck("getJoinData");
    do await frame();
    while (canvas.ready && canvas.tokens.placeables.some((token) => token.movementAnimationPromise));
    await frame();
  },

  async rollAttackLink(bonus) {
    await (await import("../systems/dnd5e/item.mjs")).rollAttackLink(bonus);
  },

  drag(id, waypoints) {
    const token = this.find(id).object;
    const plan = waypoints && { foundPath: [{ x: token.x, y: token.y }, ...waypoints] };
    token._plan(game.user, plan);
    game.user.broadcastActivity({ plannedMovements: { [id]: plan } });
  },
};

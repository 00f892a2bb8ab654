// Patrol 4.0.3 (theripper93/Patrol: scripts/patrol.js, scripts/main.js). A guard that has a character in view stops, is
// alerted, and after a delay spots it, which pans every screen to the guard. Two hooks can refuse. With no delay, the
// guard counts as alerted before the hook is asked, and an alerted guard heads for `spottedToken`.
const guards = [];

function detects(guard) {
  const spotter = guard.tokenDocument;
  for (const character of canvas.tokens.placeables.filter(({ actor }) => actor.hasPlayerOwner)) {
    const { sight } = CONFIG.Canvas.polygonBackends;
    if (sight.testCollision(spotter.center, character.center, { type: "sight", mode: "any" })) continue;
    if (game.settings.get("patrol", "patrolAlertDelay") === 0) guard.alerted = guard.alertTimedOut = true;
    const isSpotting = guard.alertTimedOut;
    if (!Hooks.call(isSpotting ? "prePatrolSpotted" : "prePatrolAlerted", spotter, character)) continue;
    // Here the delay is over by the next step.
    Object.assign(guard, { alerted: false, alertTimedOut: !isSpotting });
    return isSpotting ? "spots" : "alerted";
  }
  guard.alertTimedOut = false;
  return guard.alerted ? `heads for ${guard.spottedToken.center}` : "walks";
}

/** One step of a guard, and what it did. */
globalThis.patrolStep = ({ object }) => {
  if (!guards.some(({ tokenDocument }) => tokenDocument === object)) guards.push({ tokenDocument: object });
  return detects(guards.find(({ tokenDocument }) => tokenDocument === object));
};

Hooks.once("init", () => {
  game.settings.register("patrol", "patrolAlertDelay", { scope: "world", type: Number, default: 3000 });
  game.patrol = { _patrol: { tokens: guards } };
});

// Turns a token update into a movement: its path, the walls in its way, and its hooks.
import { randomID } from "../../common/utils.mjs";

function positionOf(data) {
  const keys = ["x", "y", "elevation", "width", "height", "shape", "depth", "level"];
  return Object.fromEntries(keys.filter((key) => data[key] !== undefined).map((key) => [key, data[key]]));
}

function section(token, start, waypoints) {
  const { distance, spaces, diagonals } = token.measureMovementPath([start, ...waypoints]);
  return { waypoints, distance, cost: distance, spaces, diagonals };
}

/** The path up to the first wall. Only a token on the canvas meets walls. */
function constrain(token, path, { ignoreWalls }) {
  if (ignoreWalls || !token.rendered) return path;
  const blocked = path.findIndex((to, index) => index > 0 && CONFIG.Token.movement.actions[to.action].walls
    && CONFIG.Canvas.polygonBackends.move.testCollision(
      token.getCenterPoint(path[index - 1]), token.getCenterPoint(to), { type: "move", mode: "any" }));
  return blocked < 0 ? path : path.slice(0, blocked);
}

export function planMovement(token, changes, options) {
  const origin = positionOf(token._source);
  const entry = options.movement?.[token.id] ?? {};
  const wanted = positionOf(changes);
  if (!entry.waypoints && Object.keys(wanted).every((key) => wanted[key] === origin[key])) return true;
  const jumps = options.isUndo || options.isPaste || options.teleport;
  const action = jumps ? "displace" : token.movementAction ?? CONFIG.Token.movement.defaultAction;
  const id = randomID();
  const asked = [origin];
  for (const waypoint of entry.waypoints ?? [wanted]) {
    const position = { ...positionOf(asked.at(-1)), ...positionOf(waypoint) };
    if (!CONFIG.Token.movement.actions[waypoint.action ?? action]) throw new Error("Invalid movement action");
    asked.push({
      ...position, x: Math.round(position.x), y: Math.round(position.y), action: waypoint.action ?? action,
      terrain: null, snapped: waypoint.snapped ?? false, explicit: waypoint.explicit ?? false,
      checkpoint: waypoint.checkpoint ?? false, userId: game.userId, movementId: id,
    });
  }
  asked.at(-1).checkpoint = true;
  const complete = token.getCompleteMovementPath(asked);
  const path = constrain(token, complete, entry.constrainOptions ?? {}).slice(1);
  for (const key of Object.keys(origin)) delete changes[key];
  if (!path.length) return true;
  Object.assign(path.at(-1), { checkpoint: true, intermediate: false });
  const pending = path.splice(path.findIndex((waypoint) => waypoint.checkpoint) + 1);
  const destination = positionOf(path.at(-1));
  const none = section(token, origin, []);
  const movement = {
    id, chain: options._movementArguments?.chain ?? [], origin, destination,
    passed: section(token, origin, path), pending: section(token, destination, pending),
    history: { recorded: none, unrecorded: none, distance: 0, cost: 0, spaces: 0, diagonals: 0 },
    constrained: path.length + pending.length < complete.length - 1, recorded: false,
    method: options.isUndo ? "undo" : options.isPaste ? "paste" : entry.method ?? "api",
    constrainOptions: entry.constrainOptions ?? {}, autoRotate: entry.autoRotate ?? false,
    showRuler: entry.showRuler ?? entry.method === "dragging",
  };
  if (!options.noHook && !Hooks.call("preMoveToken", token, movement, options)) return true;
  Object.assign(changes, destination);
  // It ends up facing along its last leg (foundryvtt/foundryvtt issue 11850). Rotation 0 looks south.
  const last = path.at(-2) ?? origin;
  if (movement.autoRotate) {
    changes.rotation = (Math.toDegrees(Math.atan2(destination.y - last.y, destination.x - last.x)) + 270) % 360;
  }
  (options._movement ??= {})[token.id] = movement;
  delete options._movementArguments;
  return true;
}

export function announceMovement(token, options, user) {
  const movement = options._movement?.[token.id];
  if (!movement) return;
  token.movement = { ...movement, user, state: movement.pending.waypoints.length ? "pending" : "completed" };
  Hooks.callAll("moveToken", token, movement, options, user);
}

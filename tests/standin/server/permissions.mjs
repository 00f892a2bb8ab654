import { byId } from "../common/store.mjs";

const OWNER = 3;
export const isGM = (user) => user.role >= 3;

export function mayWrite(world, user, { type, action, line, stored, changes }) {
  if (isGM(user)) return true;
  const ownsActor = (actor) => Boolean(actor) && (actor.ownership[user._id] ?? actor.ownership.default) >= OWNER;
  const ownsToken = (token) => ownsActor(byId(world.actors, token.actorId));
  const only = (...keys) => action === "update" && Object.keys(changes).every((key) => ["_id", ...keys].includes(key));
  switch (type) {
    case "Token": return action === "update" && ownsToken(stored);
    case "Actor": return action === "update" && ownsActor(stored) && !("ownership" in changes);
    case "ActorDelta": case "Item": case "ActiveEffect":
      return line[0].type === "Actor" ? ownsActor(line[0].source) : ownsToken(line[1].source);
    case "User": return stored._id === user._id && only("flags", "character", "color");
    case "ChatMessage": return stored.author === user._id && (changes?.author ?? user._id) === user._id;
    case "Wall": return only("ds") && stored.door === 1 && stored.ds !== 2 && changes.ds !== 2;
    case "Combatant": return ownsToken(stored) && (action === "create" || only("initiative", "flags", "defeated"));
    case "Combat": return only("round", "turn");
    case "Setting": return stored.user === user._id;
    default: return false;
  }
}

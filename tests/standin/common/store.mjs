// Stored world data. The server and every client apply each answer to their own copy in the same way.
import { applyChanges } from "./changes.mjs";
import { COLLECTIONS } from "./schema.mjs";
import { deepClone } from "./utils.mjs";

export const byId = (list, id) => list.find((entry) => entry._id === id);

/** The documents that a UUID names, outermost first. */
export function lineage(world, uuid) {
  const parts = uuid ? uuid.split(".") : [];
  const line = [];
  for (let at = 0; at < parts.length; at += 2) {
    const [type, id] = parts.slice(at);
    const holder = line.at(-1)?.source ?? world;
    const source = type === "ActorDelta" ? holder.delta : byId(holder[COLLECTIONS[type]] ?? [], id);
    if (!source) throw new Error(`${type} "${id}" does not exist!`);
    line.push({ type, source });
  }
  return line;
}

/** An unlinked token's actor: the world's actor with the token's delta laid over it. */
export function syntheticActor(world, token) {
  const base = byId(world.actors, token.actorId);
  if (!base) return null;
  const { items, effects, ...fields } = token.delta;
  const actor = applyChanges(deepClone(base), { ...fields, _id: base._id });
  for (const [key, own] of Object.entries({ items, effects })) {
    const inherited = actor[key].filter((entry) => !byId(own, entry._id));
    actor[key] = [...inherited, ...deepClone(own).filter((entry) => !entry._tombstone)];
  }
  return actor;
}

/** Where documents of a type are kept: `list` is stored, `inherited` shows through an actor delta. */
export function place(world, type, parentUuid) {
  const line = lineage(world, parentUuid);
  const parent = line.at(-1);
  if (type === "ActorDelta") return { line, list: [], inherited: [], delta: parent.source.delta };
  const key = COLLECTIONS[type];
  const list = (parent?.source ?? world)[key];
  if (!list) throw new Error(`${type} is not a valid document type here`);
  const base = parent?.type === "ActorDelta" ? byId(world.actors, line.at(-2).source.actorId) : null;
  return { line, list, inherited: base?.[key] ?? [] };
}

export function applyResponse(world, { type, action, operation, result }) {
  const { list, inherited, delta } = place(world, type, operation.parentUuid);
  for (const entry of result) {
    const id = action === "delete" ? entry : entry._id;
    if (action === "update") {
      if (!delta && !byId(list, id)) list.push(deepClone(byId(inherited, id)));
      applyChanges(delta ?? byId(list, id), entry, operation);
      continue;
    }
    if (byId(list, id)) list.splice(list.indexOf(byId(list, id)), 1);
    if (action === "create") list.push(deepClone(entry));
    else if (byId(inherited, id)) list.push({ _id: id, _tombstone: true });
  }
}

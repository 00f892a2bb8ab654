// The world on the server: checks a request whole, stores it, and keeps a log.
import { reviveOperators } from "../common/operators.mjs";
import { clean, COLLECTIONS, withDefaults, WORLD_TYPES } from "../common/schema.mjs";
import { applyResponse, byId, place } from "../common/store.mjs";
import { expandObject, randomID } from "../common/utils.mjs";
import { mayWrite } from "./permissions.mjs";

export class Database {
  log = [];

  constructor(data, generation) {
    this.generation = generation;
    this.world = Object.fromEntries(WORLD_TYPES.map((type) => [
      COLLECTIONS[type],
      (data[COLLECTIONS[type]] ?? []).map((entry) => withDefaults(type, { _id: randomID(), ...entry }, generation)),
    ]));
  }

  /** Returns the answer to the request, followed by those of its side effects. */
  modify(user, { type, action, operation }) {
    const { line, list, inherited, delta } = place(this.world, type, operation.parentUuid);
    const existing = (id) => {
      const stored = delta ?? byId(list, id) ?? byId(inherited, id);
      if (!stored || stored._tombstone) throw new Error(`${type} "${id}" does not exist!`);
      return stored;
    };
    const permit = (stored, changes) => {
      if (mayWrite(this.world, user, { type, action, line, stored, changes })) return;
      throw new Error(`User ${user.name} lacks permission to ${action} ${type} [${stored._id}]`);
    };
    const { data, updates, ids, ...options } = operation;
    const result = (data ?? updates ?? ids).map((entry) => {
      if (action === "delete") {
        permit(existing(entry));
        return entry;
      }
      if (action === "update") {
        const changes = clean(delta ? "Actor" : type, expandObject(reviveOperators(entry)), this.generation);
        permit(existing(entry._id), changes);
        return changes;
      }
      const _id = (operation.keepId && entry._id) || randomID();
      if (byId(list, _id) && !byId(list, _id)._tombstone) throw new Error(`The _id [${_id}] already exists`);
      const created = withDefaults(type, { ...entry, _id }, this.generation);
      permit(created);
      return created;
    });
    const response = { type, action, operation: options, broadcast: true, userId: user._id, result };
    const responses = [response, ...this.#sideEffects(response)];
    for (const each of responses) applyResponse(this.world, each);
    return responses;
  }

  #sideEffects(response) {
    const activated = response.type === "Scene" && response.result.find((entry) => entry.active);
    const others = activated ? this.world.scenes.filter((scene) => scene.active && scene._id !== activated._id) : [];
    if (!others.length) return [];
    const result = others.map(({ _id }) => ({ _id, active: false }));
    return [{ ...response, action: "update", operation: {}, sideEffect: true, result }];
  }
}

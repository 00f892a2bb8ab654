// What all documents share. `_source` is the stored data; the document's own fields are a prepared copy of it.
import { applyChanges, difference } from "../../common/changes.mjs";
import { COLLECTIONS, embeddedTypes, withDefaults } from "../../common/schema.mjs";
import { deepClone, expandObject, getProperty } from "../../common/utils.mjs";
import { Collection } from "../collection.mjs";
import * as backend from "./backend.mjs";

export class Document {
  constructor(data = {}, { parent = null, stored = false } = {}) {
    const source = stored ? data : withDefaults(this.documentName, data, game.release.generation);
    Object.defineProperties(this, {
      _source: { value: source, writable: true }, parent: { value: parent }, apps: { value: {} },
    });
    this.reset();
  }

  static get implementation() {
    return CONFIG[this.documentName].documentClass;
  }

  static createDocuments(data, operation = {}) {
    return backend.create(this.documentName, data, operation);
  }

  static updateDocuments(updates, operation = {}) {
    return backend.update(this.documentName, updates, operation);
  }

  static deleteDocuments(ids, operation = {}) {
    return backend.remove(this.documentName, ids, operation);
  }

  static async create(data, operation) {
    const created = await this.createDocuments([data].flat(), operation);
    return Array.isArray(data) ? created : created[0];
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get id() {
    return this._source._id;
  }

  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  get isEmbedded() {
    return Boolean(this.parent);
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  get sheet() {
    const Sheet = foundry.applications.sheets[`${this.documentName}Config`];
    return Sheet ? (this.apps.sheet ??= new Sheet({ document: this })) : null;
  }

  /** Rebuilds the prepared fields. The Foundry name for it is kept, since modules call it. */
  reset() {
    const embedded = embeddedTypes(this.documentName, game.release.generation);
    const collections = embedded.map((type) => COLLECTIONS[type]);
    for (const [key, value] of Object.entries(this._source)) {
      if (!collections.includes(key)) this[key] = deepClone(value);
    }
    for (const type of embedded) {
      backend.synchronize(this[COLLECTIONS[type]] ??= new Collection(), type, this._source[COLLECTIONS[type]], this);
    }
    this.prepareData();
  }

  prepareData() {}
  async _preCreate() {}
  _onCreate() {}
  _onUpdate() {}
  _onDelete() {}
  _onDescendantChange() {}

  getUserLevel(user) {
    if (this.ownership) return this.ownership[user.id] ?? this.ownership.default;
    return this.parent?.getUserLevel(user) ?? 0;
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const wanted = CONST.DOCUMENT_OWNERSHIP_LEVELS[permission] ?? permission;
    const level = user.isGM ? 3 : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }

  canUserModify(user) {
    return this.testUserPermission(user, "OWNER");
  }

  toObject(source = true) {
    if (source) return deepClone(this._source);
    return Object.fromEntries(Object.keys(this._source).map((key) => [
      key, this[key] instanceof Collection ? this[key].map((child) => child.toObject(false)) : deepClone(this[key]),
    ]));
  }

  toJSON() {
    return this.toObject();
  }

  updateSource(changes) {
    const changed = difference(this._source, expandObject(changes));
    applyChanges(this._source, changed);
    this.reset();
    return changed;
  }

  async update(changes = {}, operation = {}) {
    const updates = [{ ...changes, _id: this.id }];
    return (await backend.update(this.documentName, updates, { ...operation, parent: this.parent }))[0];
  }

  async delete(operation = {}) {
    return (await backend.remove(this.documentName, [this.id], { ...operation, parent: this.parent }))[0];
  }

  getEmbeddedCollection(type) {
    return this[COLLECTIONS[type] ?? type];
  }

  getEmbeddedDocument(type, id, options) {
    return this.getEmbeddedCollection(type).get(id, options);
  }

  createEmbeddedDocuments(type, data, operation = {}) {
    return backend.create(type, data, { ...operation, parent: this });
  }

  updateEmbeddedDocuments(type, updates, operation = {}) {
    return backend.update(type, updates, { ...operation, parent: this });
  }

  deleteEmbeddedDocuments(type, ids, operation = {}) {
    return backend.remove(type, ids, { ...operation, parent: this });
  }

  getFlag(scope, key) {
    return getProperty(this.flags[checked(scope)], key);
  }

  async setFlag(scope, key, value) {
    return this.update({ flags: { [checked(scope)]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    const path = `flags.${checked(scope)}.${key}`;
    return this.update(game.release.generation >= 14 ? { [path]: _del } : { [path.replace(/[^.]+$/, "-=$&")]: null });
  }
}

function checked(scope) {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return scope;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

export function fromUuidSync(uuid) {
  const parts = uuid?.split(".") ?? [];
  let found = null;
  for (let at = 0; at < parts.length; at += 2) {
    const [type, id] = parts.slice(at);
    if (found?.documentName === "Token") found = found.actor;
    else if (type === "Activity") found = found.system.activities?.get(id);
    else found = (found ? found.getEmbeddedCollection(type) : game.collections.get(type))?.get(id);
    if (!found) return null;
  }
  return found;
}

// Document writes: pre-hooks here, the request, then the answer's hooks on every client.
import { difference, specialKeys } from "../../common/changes.mjs";
import { reviveOperators } from "../../common/operators.mjs";
import { clean } from "../../common/schema.mjs";
import { applyResponse, place } from "../../common/store.mjs";
import { deepClone, expandObject, isEmpty } from "../../common/utils.mjs";
import { deprecated, Hooks } from "../hooks.mjs";

/** Makes a collection hold one document for each stored entry, keeping those that it has. */
export function synchronize(collection, type, sources, parent) {
  const ids = new Set(sources.map((source) => source._id));
  for (const id of [...collection.keys()]) if (!ids.has(id)) collection.delete(id);
  for (const source of sources) {
    const document = collection.get(source._id);
    if (!document) collection.set(source._id, new CONFIG[type].documentClass(source, { parent, stored: true }));
    else if (document._source !== source) Object.assign(document, { _source: source }).reset();
  }
}

function collectionOf(type, parent) {
  if (type === "Actor" && parent) return new Map([[parent.actor.id, parent.actor]]);
  return parent ? parent.getEmbeddedCollection(type) : game.collections.get(type);
}

function existing(type, parent, id) {
  if (!id) throw new Error("You must provide an _id for every object in the update data Array.");
  const document = collectionOf(type, parent).get(id);
  if (!document) throw new Error(`${type} "${id}" does not exist!`);
  return document;
}

function send(type, action, { parent, ...options }, payload) {
  const parentUuid = parent?.uuid.replace(/(Token\.(\w+))\.Actor\.\w+/, "$1.ActorDelta.$2");
  const operation = { ...options, ...payload, parentUuid, modifiedTime: Date.now() };
  const request = { type: type === "Actor" && parent ? "ActorDelta" : type, action, operation };
  return new Promise((resolve, reject) => game.socket.emit("modifyDocument", request, (response) => {
    if (!response.error) return resolve(receive(response));
    ui.notifications.error(response.error.message, { console: false });
    reject(new Error(response.error.message));
  }));
}

export async function create(type, given, operation) {
  const options = { render: true, ...operation };
  const data = [];
  for (const entry of given) {
    const fields = entry.toObject?.() ?? entry;
    const document = new CONFIG[type].documentClass(fields, { parent: options.parent });
    if (await document._preCreate(fields, options, game.user) === false) continue;
    if (options.noHook || Hooks.call(`preCreate${type}`, document, fields, options, game.userId)) {
      data.push(document._source);
    }
  }
  return data.length ? send(type, "create", options, { data }) : [];
}

export async function update(type, given, operation) {
  const options = { diff: true, recursive: true, render: true, ...operation };
  const { generation } = game.release;
  const updates = [];
  for (const entry of given) {
    const document = existing(type, options.parent, entry._id);
    const changes = expandObject(entry);
    if (generation >= 14) for (const key of specialKeys(changes)) deprecated(`the key "${key}"; use an operator`);
    if (await document._preUpdate?.(changes, options, game.user) === false) continue;
    if (!options.noHook && !Hooks.call(`preUpdate${type}`, document, changes, options, game.userId)) continue;
    const cleaned = clean(type, changes, generation);
    const sent = options.diff && options.recursive ? difference(document._source, cleaned) : cleaned;
    if (!isEmpty(sent) || options._movement?.[entry._id]) updates.push({ ...sent, _id: entry._id });
  }
  return updates.length ? send(type, "update", options, { updates }) : [];
}

export async function remove(type, given, options) {
  const all = options.deleteAll ? [...collectionOf(type, options.parent).keys()] : given;
  const ids = all.filter((id) => {
    const document = existing(type, options.parent, id);
    return options.noHook || Hooks.call(`preDelete${type}`, document, options, game.userId);
  });
  return ids.length ? send(type, "delete", options, { ids }) : [];
}

/** v14, for updates of a scene's documents (foundry-vtt-types 14, `client/documents/_module.d.mts`). */
export async function modifyBatch(operations) {
  const requests = operations.map(({ action, documentName, parent, updates }) => (
    { type: documentName, action, operation: { updates: updates.map(expandObject), parentUuid: parent.uuid } }
  ));
  return (await game.socket.emitWithAck("modifyDocumentBatch", requests)).results.map((result) => receive(result));
}

/** Applies the server's answer. A silent one changes the data and tells nobody. */
export function receive(wire, { silent = false } = {}) {
  const response = { ...wire, result: reviveOperators(wire.result) };
  const { action, operation: { parentUuid, ...sent }, result, userId } = response;
  const type = response.type === "ActorDelta" ? "Actor" : response.type;
  const parent = foundry.utils.fromUuidSync(parentUuid);
  const options = { ...sent, action, parent };
  const ids = result.map((entry) => entry._id ?? entry);
  const find = () => ids.map((id) => collectionOf(type, parent).get(id));
  const before = find();
  if (!silent && userId === game.userId) parent?._preChangeDescendants?.(type, action, result, options);

  applyResponse(game.data, response);
  const actor = [parent, parent?.parent].find((each) => each?.documentName === "Actor");
  const token = parent?.documentName === "Token" ? parent : actor?.token;
  if (token) token._refreshActor();
  else if (action === "update") for (const document of before) document.reset();
  else synchronize(collectionOf(type, parent), type, place(game.data, type, parentUuid).list, parent);
  const documents = action === "delete" ? before : find();
  actor?.reset();
  const bases = type === "Actor" ? documents : [actor];
  for (const base of bases.filter((each) => each && !each.isToken)) {
    for (const dependent of base.getDependentTokens()) dependent._refreshActor();
  }
  if (silent) return documents;

  const verb = action.capitalize();
  documents.forEach((document, index) => {
    const data = action === "delete" ? [] : [deepClone(result[index])];
    document[`_on${verb}`](...data, options, userId);
    Hooks.callAll(`${action}${type}`, document, ...(action === "update" ? data : []), options, userId);
  });
  for (const document of documents) document._afterOperation?.(options, game.users.get(userId));
  parent?._onDescendantChange(type, action, documents, options);
  return documents;
}

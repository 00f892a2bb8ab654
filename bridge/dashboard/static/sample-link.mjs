/** A table without Foundry: it holds one scene's documents, and speaks to the service as the module does. */

import { dial } from "./dial.mjs";
import { changed, notify, state } from "./state.mjs";
import { say, setup } from "./words.mjs";

export const MODULE_ID = "stealth-bridge";
const KINDS = ["token", "wall", "light", "region", "tile"];
const PROTOCOL = 1;
const PART_SIZE = 25; // an exported token can carry a whole actor, and a message has a limit
const MOST_NOTICES = 3;

export const sample = {
  /** @type {string | null} The service's name for this table. */ table: null,
  /** @type {Data[]} */ scenes: [],
  /** @type {Data} The one in play. */ scene: {},
  /** @returns {string} Those of the scene in play. Each scene has its own, where `/stealth report` puts them. */
  get rules() {
    const rules = this.scene.report?.rules;
    return setup.ruleSets.includes(rules) ? rules : setup.defaultRules;
  },
  set rules(rules) {
    this.scene.report = { v: 1, rules, options: rulings() };
  },
  isTouched: false,
  /** @type {Data[]} Plain JSON, kept with the rehearsal. Call `changed("document")` after a change. */ cards: [],
};

/** @type {WeakMap<Data, Data>} Each scene as it was loaded. */
export const originals = new WeakMap();
/** @type {WeakMap<Data, "edited" | "played">} What the GM has done to each since then. */
export const progress = new WeakMap();
/** @type {((message: Data) => void) | undefined} */
let send;
/** @type {(requests: Data[]) => void} */
let carryOut;
/** @type {Map<string, (reply: Data | null) => void>} Those who wait for an answer or a pong, by its id. */
const waiting = new Map();
let batches = 0;
/** While above 0, what arrives is about a snapshot that a later one has replaced, and will be told again. */
let replacing = 0;

/** Opens the link, unless it is open. */
export function connect() {
  send ??= dial("dashboard/sample", {
    opened: () => send?.({ type: "hello", protocol: PROTOCOL, world: "sample" }),
    received,
    closed() {
      sample.table = null;
      for (const id of waiting.keys()) reply(id, null);
    },
  });
}

/** @param {Data[]} scenes In Foundry's stored shape. The first comes into play. */
export function load(scenes) {
  sample.scenes = scenes.map(setOut);
  play(sample.scenes[0]);
}

/** Puts the scene in play back as it was loaded, but for its rule set. */
export function startOver() {
  const fresh = setOut(/** @type {Data} */ (originals.get(sample.scene)));
  const { rules } = sample;
  sample.scenes[sample.scenes.indexOf(sample.scene)] = fresh;
  sample.scene = fresh;
  judgeBy(rules);
}

/** @param {string} rules For the scene in play. */
export function judgeBy(rules) {
  if (rules !== sample.rules) {
    sample.rules = rules;
    // What was found or rolled under other rules would stand, and hide the difference.
    for (const token of sample.scene.tokens) {
      setFlags(token, { memory: null, seenBy: null, ...hasRolledInitiative(token) && { initiative: null } });
    }
    if (progress.has(sample.scene)) progress.set(sample.scene, "edited");
  }
  play();
}

/** @param {Data} token A total that the GM has typed has no die. */
export const hasRolledInitiative = (token) => Boolean(flagsOf(token).initiative?.die);

/** @param {"edited" | "played"} deed What the GM has just done to the scene in play. */
export function touch(deed = "edited") {
  sample.isTouched = true;
  if (progress.get(sample.scene) !== "played") progress.set(sample.scene, deed);
}

/**
 * A copy to play on, in which every document has an id of its own.
 * @param {Data} original
 */
function setOut(original) {
  /** @type {Data} */
  const scene = { ...structuredClone(original), _id: newId() };
  originals.set(scene, original);
  for (const kind of KINDS) {
    const taken = new Set();
    scene[`${kind}s`] = (scene[`${kind}s`] ?? []).filter(isObject);
    for (const [place, document] of scene[`${kind}s`].entries()) {
      const needsId = typeof document._id !== "string" || !document._id || taken.has(document._id);
      // Lists come in the order of ids, so these keep the file's order from one visit to the next.
      if (needsId) document._id = `${scene._id}${String(place).padStart(6, "0")}`;
      taken.add(document._id);
    }
  }
  // What a saved scene remembers names that scene, and would count for nothing in the copy.
  for (const { memory, seenBy, marks } of scene.tokens.map(flagsOf)) {
    for (const flag of [memory, seenBy, marks].filter(isObject)) flag.scene = scene._id;
  }
  return scene;
}

/**
 * Tells the service everything anew.
 * @param {Data} scene
 */
export function play(scene = sample.scene) {
  sample.scene = scene;
  for (const each of sample.scenes) rename(each);
  changed("sample", "document");
  if (!sample.table) return;
  replacing++;
  ask("ping", {}).then(() => replacing--);
  send?.({ type: "lead", rules: sample.rules, options: rulings(), accepts: ["walks"] });
  snapshot();
}

/**
 * What has a `nameCode` is named in the page's language. Namesakes get numbers, except in a crowd.
 * @param {Data} scene
 */
export function rename(scene) {
  const all = [scene, ...scene.tokens, ...scene.regions];
  const taken = new Set(all.filter((each) => !each.nameCode).map((each) => each.name));
  for (const named of all.filter((each) => each.nameCode)) {
    const name = named.name = say(`name.${named.nameCode}`);
    for (let number = 2; taken.has(named.name); number++) named.name = `${name} ${number}`;
    if (named.disposition !== 0) taken.add(named.name);
  }
}

/**
 * Whatever changes a document must announce "document", as this does, or the change is not kept.
 * @param {...Data} changes Of one event.
 */
export function report(...changes) {
  changed("document");
  tell("change", { changes });
}

/** @param {typeof carryOut} listener Gets the requests of each batch, once its writes are stored. */
export function onRequests(listener) {
  carryOut = listener;
}

/**
 * Gives a command as the GM.
 * @param {string} action
 * @param {string[]} tokens
 * @param {Data} args
 */
export const command = (action, tokens, args) => ask("command", { action, tokens, args, user: { gm: true } });

/** Waits until all that follows from the reports so far is stored. False if the service has gone. */
export async function settled() {
  for (let before = -1; before !== batches;) {
    before = batches;
    if (!await ask("ping", {})) return false;
  }
  return true;
}

/** Those of a scene from `/stealth report`, by which `check` judges it too. */
export const rulings = () => (isObject(sample.scene.report?.options) ? sample.scene.report.options : {});

/** @returns {Data | null} */
export const combat = () => (isObject(sample.scene.combat) ? sample.scene.combat : null);

export function header() {
  const embedded = ["combat", ...KINDS.map((kind) => `${kind}s`)];
  return Object.fromEntries(Object.entries(sample.scene).filter(([key]) => !embedded.includes(key)));
}

/**
 * @param {string} kind
 * @param {string} id
 * @returns {Data | undefined}
 */
export const find = (kind, id) => sample.scene[`${kind}s`].find((/** @type {Data} */ each) => each._id === id);

/**
 * @param {Data | undefined} document
 * @returns {Data}
 */
export const flagsOf = (document) => document?.flags?.[MODULE_ID] ?? {};

/**
 * Replaces each of our flags whole; null deletes one.
 * @param {Data} document
 * @param {Data} values
 */
export function setFlags(document, values) {
  const flags = Object.entries({ ...document.flags?.[MODULE_ID], ...values }).filter(([, value]) => value !== null);
  document.flags = { ...document.flags, [MODULE_ID]: Object.fromEntries(flags) };
}

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {string} type
 * @param {Data} fields
 */
function tell(type, fields) {
  if (sample.table) send?.({ type, scene: sample.scene._id, ...fields });
}

/**
 * @param {string} type
 * @param {Data} fields
 * @returns {Promise<Data | null>} Null if the link is down.
 */
function ask(type, fields) {
  const id = newId();
  tell(type, { id, ...fields });
  return new Promise((resolve) => (sample.table ? waiting.set(id, resolve) : resolve(null)));
}

/**
 * @param {string} id
 * @param {Data | null} message
 */
function reply(id, message) {
  waiting.get(id)?.(message);
  waiting.delete(id);
}

function snapshot() {
  tell("snapshot", { header: header() });
  for (const kind of KINDS) {
    const documents = sample.scene[`${kind}s`];
    for (let start = 0; start < documents.length; start += PART_SIZE) {
      tell("part", { [`${kind}s`]: documents.slice(start, start + PART_SIZE) });
    }
  }
  tell("ready", { combat: combat() });
}

/** @param {Data} message */
function received(message) {
  if (message.scene && message.scene !== sample.scene._id) return;
  switch (message.type) {
    case "welcome":
      sample.table = message.table;
      return play();
    case "ping":
      return send?.({ type: "pong", id: message.id });
    case "pong":
    case "answer":
      return reply(message.id, message);
    case "resend":
      return snapshot();
    case "problem":
    case "refused":
      return notify(...[...state.notices, message.line].slice(-MOST_NOTICES));
    case "verdicts":
      if (replacing) return;
      message.writes.forEach(write);
      tell("ack", { batch: message.batch, ok: true });
      batches++;
      carryOut(message.requests);
  }
}

/** @param {Data} write */
function write({ token, flags = {}, edits = [], done = [] }) {
  const document = token === null ? sample.scene : find("token", token);
  if (!document) return;
  changed("document");
  setFlags(document, flags);
  for (const { key, was, value } of edits) {
    if (isSame(document.flags[MODULE_ID][key] ?? null, was)) setFlags(document, { [key]: value });
  }
  for (const deed of done) delete document.flags[MODULE_ID].deeds?.[deed];
}

/**
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function isSame(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

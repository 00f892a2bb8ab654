import { reportError } from "../../core/errors.mjs";
import { nextTask, TAB } from "../../core/tab.mjs";
import { describe, describeCombat, describePath, describeScene, describeSheet } from "./documents.mjs";
import { preparedFields } from "./prepared.mjs";

/** @import { Connection } from "../connection.mjs" */
/** @import { Message } from "../websocket.mjs" */
/** @import { Kind } from "./documents.mjs" */
/** @typedef {{kind: string, id: string, data: Record<string, unknown> | null}} Change */
/** @typedef {Stealth.Stored & {id: string}} Reported  A document of one of the kinds. */

const PART_SIZE = 500;
const KINDS = /** @type {const} */ (["token", "wall", "light", "region", "tile"]);

let marks = 0;

/**
 * All that follows from a token's actor, as text to compare.
 * @param {TokenDoc} token
 */
function fromActor(token, sheet = describeSheet(token)) {
  return JSON.stringify([sheet, preparedFields(token)]);
}

/** Everything that the service is told about one scene, in the order that it happened. */
export class Feed {
  /** False until the service has caught up: till then its verdicts are on some earlier report of this scene. */
  isKnown = false;

  /** Marks this tab's writes. Each snapshot takes a new mark, so a write that it may have missed gets reported. */
  mark = "";

  /** @type {Map<string, Change>} */
  #changes = new Map();
  /** @type {Set<string>}  Tokens in `#changes` whose move is complete, path and all. */
  #moved = new Set();
  /** @type {Set<TokenDoc>} */
  #doubtedSheets = new Set();
  #isCombatDoubted = false;
  #isFlushDue = false;

  /** @type {Map<string, string>}  What followed from each token's actor when it was last reported. */
  #sheets = new Map();
  /** @type {ReturnType<typeof describeCombat>} */
  #combat = null;

  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #isStopped = false;
  #connection;

  /**
   * @param {SceneDoc} scene
   * @param {Connection} connection
   */
  constructor(scene, connection) {
    this.scene = scene;
    this.id = scene.id;
    this.#connection = connection;
    connection.ask({ type: "ping" }).then(() => this.isKnown = true);
    this.snapshot();
  }

  stop() {
    this.#isStopped = true;
    this.#connection.send({ type: "drop", scene: this.id });
  }

  /** Has the writes that are still on their way reported when they land, like anyone else's. */
  renewMark() {
    this.mark = `${TAB}.${++marks}`;
  }

  /** Reads the scene at one instant and sends it in parts. What happens meanwhile waits its turn. */
  snapshot() {
    this.#flush();
    const scene = this.id;
    this.renewMark();
    this.#combat = describeCombat(this.scene);
    this.#post({ type: "snapshot", scene, header: describeScene(this.scene) });
    for (const kind of KINDS) {
      const contents = /** @type {Reported[]} */ (this.scene[`${kind}s`].contents);
      for (let start = 0; start < contents.length; start += PART_SIZE) {
        const documents = contents.slice(start, start + PART_SIZE).map((document) => this.#describe(kind, document));
        // Waiting for the service keeps a huge scene from filling the socket ahead of the others.
        if (start) this.#enqueue(() => this.#connection.ask({ type: "ping" }));
        this.#post({ type: "part", scene, [`${kind}s`]: documents });
      }
    }
    this.#post({ type: "ready", scene, combat: this.#combat });
  }

  /**
   * Sends a message after all that has happened so far.
   * @param {Message} message
   */
  send(message) {
    this.#flush();
    this.#post(message);
  }

  /**
   * Like `send`, for a message that has a reply.
   * @param {Message} message
   * @returns {Promise<Message | null>}
   */
  async ask(message) {
    this.#flush();
    /** @type {Promise<Message | null> | null} */
    let reply = null;
    await this.#enqueue(() => void (reply = this.#connection.ask(message)));
    return reply;
  }

  /**
   * @param {Kind} kind
   * @param {Reported} document
   */
  changed(kind, document) {
    if (this.#moved.has(document.id)) this.#flush();
    this.#note({ kind, id: document.id, data: this.#describe(kind, document) });
  }

  /**
   * Foundry tells of a move twice, as an update and then as a movement. They make one change.
   * @param {TokenDoc} token
   * @param {Stealth.Movement} movement
   * @param {Stealth.Operation} operation
   */
  moved(token, movement, operation) {
    const id = token.id;
    if (this.#moved.has(id)) this.#flush();
    const change = this.#changes.get(`token.${id}`) ?? { kind: "token", id, data: this.#describe("token", token) };
    this.#note({ ...change, ...describePath(movement, operation) });
    this.#moved.add(id);
  }

  /**
   * @param {Kind} kind
   * @param {Reported} document
   */
  deleted(kind, { id }) {
    this.#sheets.delete(id);
    this.#note({ kind, id, data: null });
  }

  headerChanged() {
    this.#note({ kind: "scene", id: this.id, data: describeScene(this.scene) });
  }

  /** @param {TokenDoc} token */
  doubtSheet(token) {
    this.#doubtedSheets.add(token);
    this.#flushSoon();
  }

  doubtCombat() {
    this.#isCombatDoubted = true;
    this.#flushSoon();
  }

  /**
   * @param {Kind} kind
   * @param {Reported} document
   */
  #describe(kind, document) {
    if (kind !== "token") return describe(kind, document);
    const token = /** @type {TokenDoc} */ (document);
    const sheet = describeSheet(token);
    this.#sheets.set(token.id, fromActor(token, sheet));
    return { ...describe(kind, document), sheet };
  }

  /** @param {Change} change */
  #note(change) {
    this.#changes.set(`${change.kind}.${change.id}`, change);
    this.#flushSoon();
  }

  #flushSoon() {
    if (this.#isFlushDue) return;
    this.#isFlushDue = true;
    nextTask().then(() => {
      this.#isFlushDue = false;
      this.#flush();
    }).catch(reportError);
  }

  #flush() {
    const changes = [...this.#changes.values(), ...this.#sheetChanges(), ...this.#combatChanges()];
    this.#changes.clear();
    this.#moved.clear();
    if (changes.length) this.#post({ type: "change", scene: this.id, changes });
  }

  * #sheetChanges() {
    for (const token of this.#doubtedSheets) {
      const id = token.id;
      if (!this.scene.tokens.has(id) || this.#sheets.get(id) === fromActor(token)) continue;
      yield { kind: "token", id, data: this.#describe("token", token) };
    }
    this.#doubtedSheets.clear();
  }

  * #combatChanges() {
    if (!this.#isCombatDoubted) return;
    this.#isCombatDoubted = false;
    const before = this.#combat;
    const data = this.#combat = describeCombat(this.scene);
    if (JSON.stringify(data) !== JSON.stringify(before)) yield { kind: "combat", id: (data ?? before)?._id, data };
  }

  /** @param {Message} message */
  #post(message) {
    this.#enqueue(() => this.#connection.send(message));
  }

  /** @param {() => unknown} step */
  #enqueue(step) {
    return this.#queue = this.#queue.then(() => this.#isStopped || step()).catch(reportError);
  }
}

// Keeps one of the service's answers current for as long as a window shows it.

import { askService } from "../../actions/relay.mjs";
import { isEnabled } from "../../core/settings.mjs";
import { currentScene } from "../../core/tokens.mjs";
import { say } from "../../core/wording.mjs";
import { Refresher } from "./refresher.mjs";

/** @import { Order } from "../../actions/order.mjs" */

/**
 * @typedef {object} Reading
 * @property {SceneDoc | null} scene
 * @property {unknown} [data]  The service's, if it has answered.
 * @property {Stealth.Line[]} [trouble]  Otherwise, why not.
 */

/** Lets a move and its verdicts go first, and makes one question of a burst of changes. */
const PAUSE_MS = 300;
const SLOW_MS = 2_000;
const RETRY_MS = 3_000;

const DOCUMENTS = [
  "Token", "Wall", "AmbientLight", "Region", "RegionBehavior", "Tile", "Level", "Scene", "Actor", "ActorDelta", "Item",
  "ActiveEffect", "Combat", "Combatant", "Setting", "ChatMessage",
];
const HOOKS = [
  ...DOCUMENTS.flatMap((name) => [`create${name}`, `update${name}`, `delete${name}`]),
  "canvasReady", "userConnected", "stealth-bridge.indicatorChanged",
];

/** @param {import("../../actions/relay.mjs").Answer} answer */
function troubleWith({ unreached, lines }) {
  if (unreached) return [say("panel.trouble.down")];
  return lines[0]?.code === "refusal.not-in-rules" ? [say("panel.trouble.old-service")] : lines;
}

export class Watch {
  /** @type {[string, number][]} */
  #hooks = [];
  #refresher = new Refresher(() => this.#ask());
  #action;
  #user;

  /**
   * @param {string} action
   * @param {object} user
   * @param {(scene: SceneDoc) => Partial<Order>} user.order
   * @param {(reading: Reading) => void} user.show
   * @param {string[]} [user.hooks]  Further ones that outdate the answer.
   */
  constructor(action, user) {
    this.#action = action;
    this.#user = user;
  }

  start() {
    if (this.#hooks.length) return;
    this.#hooks = [...HOOKS, ...this.#user.hooks ?? []]
      .map((name) => [name, Hooks.on(/** @type {"canvasReady"} */ (name), () => this.#refresher.refreshIn(PAUSE_MS))]);
    this.askNow();
  }

  stop() {
    for (const [name, id] of this.#hooks.splice(0)) Hooks.off(/** @type {"canvasReady"} */ (name), id);
  }

  askNow() {
    this.#refresher.refreshIn(0);
  }

  async #ask() {
    if (!this.#hooks.length) return;
    const scene = currentScene();
    if (!isEnabled()) return this.#show({ scene, trouble: [say("module.state.off.hint")] });
    if (!scene) return this.#show({ scene, trouble: [say("module.refused.noScene")] });
    const order = { scene, tokens: [], targets: [], args: {}, ...this.#user.order(scene) };
    const slow = window.setInterval(() => this.#show({ scene, trouble: [say("panel.trouble.slow")] }), SLOW_MS);
    const answer = await askService(this.#action, order).finally(() => clearInterval(slow));
    this.#show(answer.data ? { scene, data: answer.data } : { scene, trouble: troubleWith(answer) });
    if (!answer.data) this.#refresher.refreshIn(RETRY_MS);
  }

  /** @param {Reading} reading */
  #show(reading) {
    if (this.#hooks.length && reading.scene === currentScene()) this.#user.show(reading);
  }
}

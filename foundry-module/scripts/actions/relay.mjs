// Takes a command to the service, through the leading tab, and brings its answer back.

import { isRecord } from "../core/flags.mjs";
import { leaseHolder } from "../core/lease.mjs";
import { onSocket, sendTo } from "../core/socket.mjs";
import { TAB } from "../core/tab.mjs";
import { tokensById } from "../core/tokens.mjs";
import { say } from "../core/wording.mjs";
import { leadingReporter } from "../link/index.mjs";
import { refusalOf } from "./refusals.mjs";

/** @import { RollRequest } from "../systems/rolls.mjs" */
/** @import { Order } from "./order.mjs" */

/**
 * @typedef {Stealth.Card & {ok: boolean, rolls?: RollRequest[], choices?: {id: string, name: Stealth.Wordable}[],
 *   data?: unknown, unreached?: boolean}} Answer  With `unreached`, no service has answered; the lines say why.
 */

const ANSWER_MS = 10_000;
const MOST_IDS = 2_000;
const MOST_CHARACTERS = 100_000;

/** @type {Map<string, {leader: User, resolve: (answer: Answer) => void}>} */
const waiting = new Map();

/**
 * @param {string} code
 * @returns {Answer}
 */
function unreached(code) {
  return { ok: false, unreached: true, lines: [say(code)] };
}

/**
 * @param {Stealth.Line} line
 * @returns {Answer}
 */
function refused(line) {
  return { ok: false, lines: [line] };
}

/** @param {TokenDoc[]} tokens */
function idsOf(tokens) {
  return tokens.map(({ id }) => id);
}

/**
 * On the leading tab.
 * @param {User} user
 * @param {string} action
 * @param {Order} order
 * @returns {Promise<Answer>}
 */
async function forward(user, action, order) {
  const { scene, tokens, targets, args } = order;
  const reporter = leadingReporter();
  if (!reporter) return unreached("module.unreached.service");
  const refusal = refusalOf(user, action, order);
  if (refusal) return refused(refusal);
  const isTracked = reporter.feedOf(scene.id) !== undefined;
  const feed = reporter.require(scene);
  if (isTracked && action === "recheck") feed.snapshot();
  const owns = idsOf(scene.tokens.filter((token) => token.testUserPermission(user, "OWNER")));
  const answer = await feed.ask({
    type: "command", scene: scene.id, action, tokens: idsOf(tokens), targets: idsOf(targets), args,
    user: { gm: user.isGM, owns },
  });
  return /** @type {Answer | null} */ (answer) ?? unreached("module.unreached.service");
}

/**
 * @param {unknown} ids
 * @returns {ids is string[]}
 */
function areIds(ids) {
  return Array.isArray(ids) && ids.length <= MOST_IDS && ids.every((id) => typeof id === "string");
}

/**
 * @param {Record<string, unknown>} command  From another browser, so it may hold anything.
 * @param {User} sender
 * @returns {Promise<Answer>}
 */
async function forwardUntrusted(command, sender) {
  const { action, tokens, targets, args } = command;
  const isWellFormed = typeof action === "string" && /^[\w.-]{1,64}$/.test(action) && areIds(tokens) && areIds(targets)
    && isRecord(args) && JSON.stringify(args).length <= MOST_CHARACTERS;
  if (!isWellFormed) return refused(say("module.refused.malformed"));
  const scene = game.scenes.get(String(command.scene));
  const present = scene ? tokensById(scene, tokens) : [];
  if (!scene || (tokens.length && !present.length)) return refused(say("module.refused.gone"));
  return forward(sender, action, { scene, tokens: present, targets: tokensById(scene, targets), args });
}

/**
 * @param {string} action
 * @param {Order} order
 * @returns {Promise<Answer>}
 */
export async function askService(action, order) {
  const holder = leaseHolder();
  if (!holder) {
    return unreached(game.users.activeGM ? "module.unreached.service" : "module.unreached.gm");
  }
  const id = foundry.utils.randomID();
  let timer = 0;
  /** @type {Answer} */
  const answer = await new Promise((resolve, reject) => {
    timer = window.setTimeout(() => resolve(unreached("module.unreached.timeout")), ANSWER_MS);
    if (holder.tab === TAB) {
      forward(game.user, action, order).then(resolve, reject);
      return;
    }
    waiting.set(id, { leader: holder.user, resolve });
    const { scene, tokens, targets, args } = order;
    sendTo([holder.user.id ?? ""], "command", {
      id, tab: holder.tab, scene: scene.id, action, tokens: idsOf(tokens), targets: idsOf(targets), args,
    });
  });
  clearTimeout(timer);
  waiting.delete(id);
  return answer;
}

export function startRelay() {
  onSocket("answer", ({ id, answer }, sender) => {
    const asked = waiting.get(String(id));
    if (asked?.leader === sender) asked.resolve(/** @type {Answer} */ (answer));
  });
  if (!game.user.isGM) return;
  onSocket("command", async (command, sender) => {
    if (command.tab !== TAB || typeof command.id !== "string") return;
    sendTo([sender.id ?? ""], "answer", { id: command.id, answer: await forwardUntrusted(command, sender) });
  });
}

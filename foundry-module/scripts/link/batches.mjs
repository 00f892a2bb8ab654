// Applies the service's verdicts: the writes, the acknowledgement, then the requests.

import { messageOf, reportError } from "../core/errors.mjs";
import { tokensById } from "../core/tokens.mjs";
import { holdsLease } from "./lease.mjs";
import { deliver, keep, leftover, pendingRequests } from "./outbox.mjs";
import { isAt } from "./requests.mjs";
import { store } from "./writes.mjs";

/** @import { Feed } from "./report/feed.mjs" */

/** Foundry never answers a request that was on its way when its socket dropped. */
const PATIENCE_MS = 15_000;

/** @type {Map<string, Promise<unknown>>}  By scene: the end of its batches' writes and requests. */
const unfinished = new Map();

/**
 * A service that starts afresh from a snapshot taken now would judge again what is being written.
 * @param {string} [sceneId]  By default, any scene.
 */
export function isApplying(sceneId) {
  return sceneId === undefined ? unfinished.size > 0 : unfinished.has(sceneId);
}

/**
 * @param {Promise<unknown>} work
 * @returns {Promise<boolean>}  False if it has not ended in time. It goes on all the same.
 */
function endsInTime(work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(false), PATIENCE_MS);
    work.then(() => resolve(true), reject).finally(() => clearTimeout(timer));
  });
}

/**
 * @param {string} sceneId
 * @param {() => Promise<unknown>} work
 */
async function inTurn(sceneId, work) {
  const end = Promise.resolve(unfinished.get(sceneId)).then(work).catch(reportError);
  unfinished.set(sceneId, end);
  await end;
  if (unfinished.get(sceneId) === end) unfinished.delete(sceneId);
}

/**
 * @param {Feed} feed
 * @param {import("./writes.mjs").Write[]} writes
 * @param {import("./outbox.mjs").PendingRequests | null} pending
 */
async function write(feed, writes, pending) {
  const run = {
    mark: feed.mark,
    isLate: false,
    proceed() {
      if (run.isLate || !holdsLease()) throw new Error("another tab has taken the lead");
    },
  };
  run.proceed();
  run.isLate = !await endsInTime(keep(feed.scene, pending).then(() => store(feed.scene, writes, run)));
  if (!run.isLate) return;
  feed.renewMark();
  throw new Error("no answer in time");
}

/**
 * @param {Feed} feed
 * @param {Record<string, any>} verdicts
 */
async function apply(feed, { scene, batch, writes = [], requests = [] }) {
  const pending = pendingRequests(feed.scene, writes, requests);
  try {
    await write(feed, writes, pending);
  } catch (error) {
    feed.send({ type: "ack", scene, batch, ok: false, error: messageOf(error) });
    return;
  }
  feed.send({ type: "ack", scene, batch, ok: true });
  if (pending) await endsInTime(deliver(feed.scene, pending)).catch(reportError);
  // The service takes a token to be where it sent it, until it hears otherwise.
  for (const { kind, token: id, to } of requests) {
    const token = kind === "move" && feed.scene.tokens.get(id);
    if (token && !isAt(token, to)) feed.changed("token", token);
  }
  // Likewise to be turned or woken.
  for (const { kind, token, rotations } of requests) {
    const ids = kind === "turn" ? Object.keys(rotations) : kind === "sleep" ? [token] : [];
    for (const each of tokensById(feed.scene, ids)) feed.changed("token", each);
  }
}

/**
 * Never rejects.
 * @param {Feed} feed
 * @param {Record<string, any>} verdicts
 */
export function applyBatch(feed, verdicts) {
  return inTurn(feed.id, () => apply(feed, verdicts));
}

/** Finishes the batches that an earlier leader began, or this tab over an earlier link. Never rejects. */
export function resumeBatches() {
  return inTurn("", async () => {
    for (const scene of game.scenes.contents) {
      const pending = leftover(scene);
      if (pending) await endsInTime(deliver(scene, pending)).catch(reportError);
    }
  });
}

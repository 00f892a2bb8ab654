import { reportError } from "../../core/errors.mjs";
import { isApplying } from "../batches.mjs";
import { Feed } from "./feed.mjs";
import { scenesInUse } from "./screens.mjs";

/** @import { Connection } from "../connection.mjs" */

/** Long enough for a command's rolls to be made, stored and judged. */
const LINGER_MS = 60_000;

/** Keeps a feed for each scene that matters, for as long as this tab leads over one connection. */
export class Reporter {
  /** @type {Map<string, Feed>} */
  feeds = new Map();

  /** @type {Map<string, number>} */
  #askedAt = new Map();

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /** @param {string | null | undefined} sceneId */
  feedOf(sceneId) {
    return this.feeds.get(sceneId ?? "");
  }

  /**
   * The feed for a command, which may be about a scene that nobody is looking at.
   * @param {SceneDoc} scene
   */
  require(scene) {
    this.#askedAt.set(scene.id, Date.now());
    return this.#track(scene);
  }

  retrack() {
    const wanted = scenesInUse();
    for (const [id, time] of this.#askedAt) {
      if (Date.now() - time < LINGER_MS) wanted.add(id);
      else this.#askedAt.delete(id);
    }
    for (const [id, feed] of this.feeds) {
      if ((wanted.has(id) || isApplying(id)) && game.scenes.has(id)) continue;
      feed.stop();
      this.feeds.delete(id);
    }
    for (const scene of game.scenes.filter(({ id }) => wanted.has(id))) {
      try {
        this.#track(scene);
      } catch (error) {
        reportError(error);
      }
    }
  }

  stop() {
    for (const feed of this.feeds.values()) feed.stop();
  }

  /** @param {SceneDoc} scene */
  #track(scene) {
    const feed = this.feedOf(scene.id) ?? new Feed(scene, this.connection);
    this.feeds.set(feed.id, feed);
    return feed;
  }
}

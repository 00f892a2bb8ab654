import { reportError } from "../../core/errors.mjs";

const MOST_REST_MS = 3000;

/** Keeps something from the service current. However much changes, one request is under way at most. */
export class Refresher {
  #timer = 0;
  #dueAt = Infinity;
  /** The shortest that was wished for while a request was under way. It counts from that one's end. */
  #pause = Infinity;
  #isAsking = false;
  #ask;

  /** @param {() => Promise<void>} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {number} delay  In milliseconds. Of several wishes, the earliest counts. */
  refreshIn(delay) {
    const dueAt = performance.now() + delay;
    if (this.#isAsking) {
      this.#pause = Math.min(this.#pause, delay);
    } else if (dueAt < this.#dueAt) {
      this.#dueAt = dueAt;
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#refresh(), delay);
    }
  }

  async #refresh() {
    this.#dueAt = this.#pause = Infinity;
    this.#isAsking = true;
    const began = performance.now();
    await this.#ask().catch(reportError);
    this.#isAsking = false;
    // A scene that takes long to go through is asked about less often.
    const rest = Math.min(2 * (performance.now() - began), MOST_REST_MS);
    this.refreshIn(this.#pause && Math.max(this.#pause, rest));
  }
}

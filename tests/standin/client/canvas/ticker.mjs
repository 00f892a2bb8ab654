const FRAME_MS = 1000 / 30;

/** Runs on a timer, since animation frames would wake the compositor 60 times a second with nothing to show. */
export class Ticker extends PIXI.Ticker {
  #timer = null;

  start() {
    if (this.#timer !== null) return;
    this.lastTime = performance.now();
    this.#timer = setInterval(() => this.update(), FRAME_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = null;
  }
}

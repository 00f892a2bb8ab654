const FRAME_MS = 1000 / 30;
const now = performance.now.bind(performance); // frames go on in a test that stops the page's clock

/** Runs on a timer, since animation frames would wake the compositor 60 times a second with nothing to show. */
export class Ticker extends PIXI.Ticker {
  #timer = null;

  start() {
    if (this.#timer !== null) return;
    this.lastTime = now();
    this.#timer = setInterval(() => this.update(now()), FRAME_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = null;
  }
}

import { own } from "./scenery.mjs";

/** Drawn outside the token, so it does not vanish with it. `visible` is set only when the token refreshes its state. */
export class TokenRuler {
  #token;
  #path = own(new PIXI.Graphics());

  constructor(token) {
    this.#token = token;
  }

  get token() {
    return this.#token;
  }

  get visible() {
    return this.#path.visible;
  }

  set visible(visible) {
    if (visible === this.#path.visible) return;
    this.#path.visible = visible;
    this._onVisibleChange();
  }

  get isVisible() {
    const { document, showRuler, observer } = this.token;
    if (!showRuler || (document.hidden && !game.user.isGM)) return false;
    return observer || document.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;
  }

  _onVisibleChange() {}

  async draw() {
    canvas.tokens._rulerPaths.addChild(this.#path).name = this.token.id;
  }

  clear() {
    this.#path.clear();
  }

  destroy() {
    this.#path.destroy();
  }

  refresh({ passedWaypoints, plannedMovement }) {
    this.#path.clear().lineStyle(6, 0xffcc00);
    for (const path of [passedWaypoints, ...Object.values(plannedMovement).map((plan) => plan.foundPath)]) {
      path.map((waypoint) => this.token.document.getCenterPoint(waypoint))
        .forEach(({ x, y }, index) => index ? this.#path.lineTo(x, y) : this.#path.moveTo(x, y));
    }
    this.#path.finishPoly();
  }
}

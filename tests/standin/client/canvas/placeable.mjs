// Drawing, selecting and hovering, as every object on the canvas does them.
import { RenderFlags } from "./render-flags.mjs";

export class PlaceableObject extends PIXI.Container {
  #drawn = false;
  #drawing = Promise.resolve();
  #controlled = false;
  hover = false;

  constructor(document) {
    super();
    Object.assign(this, { document, scene: document.parent, visible: false, eventMode: "static" });
    this.renderFlags = new RenderFlags(this.constructor.RENDER_FLAGS);
    this.on("pointerover", (event) => this._canHover(game.user, event) && this._onHoverIn(event));
    this.on("pointerout", (event) => this._onHoverOut(event));
    this.on("pointerdown", (event) => event.button === 2 ? this._onClickRight(event) : this._onClickLeft(event));
  }

  get id() {
    return this.document.id;
  }

  get layer() {
    return canvas.tokens;
  }

  get controlled() {
    return this.#controlled;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get isPreview() {
    return false;
  }

  /** Drawing again destroys every child, a module's too. */
  draw(options = {}) {
    return this.#drawing = this.#drawing.then(async () => {
      if (this.destroyed) return this;
      this.#drawn = this.visible = false;
      this.clear();
      await this._draw(options);
      if (this.destroyed) return this;
      Hooks.callAll(`draw${this.constructor.embeddedName}`, this);
      this.#drawn = true;
      return this.refresh();
    });
  }

  clear() {
    for (const child of this.removeChildren()) child.destroy({ children: true });
    return this;
  }

  refresh() {
    this.renderFlags.set({ refresh: true });
    return this;
  }

  applyRenderFlags() {
    if (!this.renderFlags.size || !this.#drawn) return;
    const flags = this.renderFlags.clear();
    if (flags.redraw) return void this.draw();
    this._applyRenderFlags(flags);
    Hooks.callAll(`refresh${this.constructor.embeddedName}`, this, flags);
  }

  destroy(options) {
    this.release();
    Hooks.callAll(`destroy${this.constructor.embeddedName}`, this);
    this._destroy(options);
    super.destroy(options);
  }

  control(options = {}) {
    if (options.releaseOthers !== false) for (const other of this.layer.controlled) if (other !== this) other.release();
    if (this.#controlled) return true;
    if (!this._canControl(game.user)) return false;
    this.#controlled = true;
    this.layer.controlledObjects.set(this.id, this);
    this._onControl(options);
    Hooks.callAll(`control${this.constructor.embeddedName}`, this, true);
    return true;
  }

  release(options = {}) {
    if (!this.#controlled) return true;
    this.#controlled = false;
    this.layer.controlledObjects.delete(this.id);
    this._onRelease(options);
    Hooks.callAll(`control${this.constructor.embeddedName}`, this, false);
    return true;
  }

  _canControl(user) {
    return this.document.testUserPermission(user, "OWNER");
  }

  _canHover() {
    return true;
  }

  #setHover(hover) {
    if (this.hover === hover) return;
    this.hover = hover;
    this.layer.hover = hover ? this : null;
    this.renderFlags.set({ refreshState: true });
    Hooks.callAll(`hover${this.constructor.embeddedName}`, this, hover);
  }

  _onHoverIn() {
    this.#setHover(true);
  }

  _onHoverOut() {
    this.#setHover(false);
  }

  _onClickLeft(event) {
    if (game.activeTool === "target") this.setTarget(!this.isTargeted, { releaseOthers: !event.shiftKey });
    else if (this._canControl(game.user, event)) this.control({ releaseOthers: !event.shiftKey });
  }

  _onClickRight() {
    if (this.isOwner && this.control({ releaseOthers: !this.controlled })) this.layer.hud.bind(this);
  }
}

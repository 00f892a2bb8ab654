// What a token on the canvas does: sees, is seen, is targeted, and moves.
import { TokenParts } from "./token-parts.mjs";

export class Token extends TokenParts {
  static embeddedName = "Token";
  targeted = new Set();
  detectionFilter = null;
  _plannedMovement = {};
  _rulerPath = [];
  _animatedPosition = null;
  #resting = { x: this.document.x, y: this.document.y };
  #steps = [];
  #animation = null;

  get actor() {
    return this.document.actor;
  }

  get name() {
    return this.document.name;
  }

  get w() {
    return this.document.getSize().width;
  }

  get h() {
    return this.document.getSize().height;
  }

  get bounds() {
    return new PIXI.Rectangle(this.document.x, this.document.y, this.w, this.h);
  }

  get center() {
    const { x, y } = this.document.getCenterPoint();
    return new PIXI.Point(x, y);
  }

  get externalRadius() {
    return Math.max(this.w, this.h) / 2;
  }

  get sourceId() {
    return `Token.${this.id}`;
  }

  get observer() {
    return this.document.testUserPermission(game.user, "OBSERVER");
  }

  get hasSight() {
    return this.document.sight.enabled;
  }

  get emitsLight() {
    return this._isLightSource() && !this.document.light.negative;
  }

  get combatant() {
    return this.document.combatant;
  }

  get inCombat() {
    return this.document.inCombat;
  }

  get isTargeted() {
    return this.targeted.has(game.user);
  }

  get showRuler() {
    return this._rulerPath.length > 0 || Object.keys(this._plannedMovement).length > 0;
  }

  get movementAnimationName() {
    return `Token.${this.id}.animateMovement`;
  }

  get movementAnimationPromise() {
    return this.#animation?.promise ?? null;
  }

  get animationContexts() {
    return new Map(this.#animation ? [[this.movementAnimationName, this.#animation]] : []);
  }

  get isVisible() {
    if (this.document.hidden && !game.user.isGM) return false;
    if (!canvas.visibility.tokenVision || this.controlled || this.vision?.active) return true;
    const tolerance = game.release.generation >= 14 ? 0 : Math.min(this.w, this.h) / 4;
    return canvas.visibility.testVisibility(this.center, { tolerance, object: this });
  }

  getCenterPoint(position) {
    return this.document.getCenterPoint(position ?? {});
  }

  getLightRadius(units) {
    return units && units * canvas.dimensions.distancePixels + this.externalRadius;
  }

  _isLightSource() {
    return !this.document.hidden && Math.max(this.document.light.dim, this.document.light.bright) > 0;
  }

  _isVisionSource() {
    if (!canvas.visibility.tokenVision || !this.hasSight || (this.document.hidden && !game.user.isGM)) return false;
    if (this.controlled) return true;
    if (game.user.isGM || !this.observer) return false;
    return !this.layer.controlled.some((token) => token.hasSight && !token.document.hidden);
  }

  initializeSources(options) {
    this.initializeVisionSource(options);
    canvas.perception.update({ refreshVision: true, refreshLighting: true });
  }

  initializeVisionSource({ deleted = false } = {}) {
    const { sourceId } = this;
    this.vision = !deleted && this._isVisionSource() ? { object: this, sourceId, active: true } : undefined;
    if (this.vision) canvas.effects.visionSources.set(sourceId, this.vision);
    else canvas.effects.visionSources.delete(sourceId);
  }

  _onControl() {
    for (const token of this.layer.placeables) token.initializeVisionSource();
    canvas.perception.update({ refreshVision: true });
    this.renderFlags.set({ refreshState: true });
  }

  _onRelease() {
    if (this.layer.hud.object === this) this.layer.hud.close();
    Token.prototype._onControl.call(this);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const mode = !targeted && !releaseOthers ? "release" : releaseOthers ? "replace" : "acquire";
    this.layer.setTargets(targeted || !releaseOthers ? [this.id] : [], { mode });
  }

  _updateTarget(targeted, user) {
    if (this.targeted.has(user) === targeted) return;
    this.targeted[targeted ? "add" : "delete"](user);
    user.targets[targeted ? "add" : "delete"](this);
    this.renderFlags.set({ refreshTarget: true });
    Hooks.callAll("targetToken", user, this, targeted);
  }

  _plan(user, plan) {
    if (plan) this._plannedMovement[user.id] = plan;
    else delete this._plannedMovement[user.id];
    this.renderFlags.set({ refreshRuler: true, refreshState: true });
  }

  /** A change of flags alone asks for nothing to be redrawn. */
  _onUpdate(changed, options) {
    const touches = (...keys) => keys.some((key) => key in changed);
    const movement = options._movement?.[this.id];
    if (movement) this.#follow(movement, options);
    if (touches("sight", "light", "detectionModes", "hidden", "rotation", "actorId")) this.initializeSources();
    this.renderFlags.set({
      redraw: touches("texture", "actorId", "actorLink"), refreshNameplate: touches("name"),
      refreshState: touches("hidden", "disposition", "displayName", "displayBars", "alpha"),
      refreshSize: touches("width", "height"), refreshElevation: touches("elevation"),
    });
  }

  #follow({ origin, passed: { waypoints }, showRuler }, { animate = true }) {
    const from = this._animatedPosition ?? this.#resting;
    const corners = waypoints.filter((waypoint) => !waypoint.intermediate);
    if (!animate) this.#steps = [{ ...corners.at(-1), action: "displace" }];
    else this.#steps.push(...corners);
    this._animatedPosition = { x: from.x, y: from.y };
    Object.assign(this.document, this._animatedPosition);
    this.#animation ??= Promise.withResolvers();
    if (showRuler) this._rulerPath = [origin, ...waypoints];
    this.renderFlags.set({ refreshRuler: true, refreshState: showRuler });
    if (!animate) this._advance(0);
  }

  /** One frame of movement. The document holds the animated position meanwhile, and `_source` the destination. */
  _advance(milliseconds) {
    if (!this.#animation) return;
    const at = this._animatedPosition;
    let budget = CONFIG.Token.movement.defaultSpeed * canvas.grid.size * milliseconds / 1000;
    while (this.#steps.length) {
      const { x, y, action } = this.#steps[0];
      const length = CONFIG.Token.movement.actions[action].teleport ? 0 : Math.hypot(x - at.x, y - at.y);
      const share = length > budget ? budget / length : 1;
      Object.assign(at, { x: at.x + (x - at.x) * share, y: at.y + (y - at.y) * share });
      if (share < 1) break;
      Object.assign(at, { x, y });
      budget -= length;
      this.#steps.shift();
    }
    Object.assign(this.document, at);
    this.renderFlags.set({ refreshPosition: true, refreshVisibility: true });
    if (this.vision || this._isLightSource()) this.initializeSources();
    this._onAnimationUpdate({ ...at }, this.#animation);
    if (!this.#steps.length) this.#arrive();
  }

  _onAnimationUpdate() {}

  #arrive() {
    this.renderFlags.set({ refreshRuler: true, refreshState: this._rulerPath.length > 0 });
    this.#animation.resolve();
    this.#resting = this._animatedPosition;
    this._rulerPath = [];
    this.#animation = this._animatedPosition = null;
  }

  _destroy() {
    this.layer.controlledObjects.delete(this.id);
    this.#animation?.resolve();
    Object.assign(this.document, { x: this.document._source.x, y: this.document._source.y });
    for (const user of this.targeted) user.targets.delete(this);
    this.initializeSources({ deleted: true });
    this.mesh?.destroy();
    this.ruler?.destroy();
  }
}

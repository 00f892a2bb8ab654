import { syntheticActor } from "../../common/store.mjs";
import { getProperty, setProperty } from "../../common/utils.mjs";
import { Document } from "./document.mjs";
import { announceMovement, planMovement } from "./movement.mjs";

export class TokenDocument extends Document {
  static documentName = "Token";
  #synthetic = null;

  constructor(...args) {
    super(...args);
    if (game.release.generation >= 14) this.reset();
  }

  /** Null unless the token's scene is on the canvas. */
  get object() {
    return this.parent?.isView ? canvas.tokens.get(this.id) ?? null : null;
  }

  /** v14 only. */
  get attachments() {
    if (game.release.generation < 14) return undefined;
    return { regions: new Set(this.parent.regions.filter((region) => region.attachment.token === this.id)) };
  }

  get rendered() {
    return Boolean(this.object);
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor;
    const create = () => new CONFIG.Actor.documentClass(this.#actorData(), { parent: this, stored: true });
    return this.#synthetic ??= create();
  }

  get isLinked() {
    return this.actorLink;
  }

  get isSecret() {
    return this.disposition === CONST.TOKEN_DISPOSITIONS.SECRET && !this.testUserPermission(game.user, "OBSERVER");
  }

  get combatant() {
    return game.combat?.combatants.find((each) => each.token === this) ?? null;
  }

  get inCombat() {
    return Boolean(this.combatant);
  }

  #actorData() {
    return syntheticActor(game.data, this._source);
  }

  _refreshActor() {
    if (this.#synthetic && this.baseActor) Object.assign(this.#synthetic, { _source: this.#actorData() }).reset();
    if (game.release.generation < 14) return;
    const before = JSON.stringify(this.overrides);
    this.reset();
    if (JSON.stringify(this.overrides) !== before) this.object?.initializeSources();
  }

  /**
   * v14: effects change prepared data alone, with no hook of the token's (foundry-vtt-types 14,
   * `client/documents/token.d.mts`: `overrides`, `applyActiveEffects`, `_renderActiveEffectChanges`).
   */
  applyActiveEffects(phase) {
    this.overrides = {};
    for (const { effect, ...change } of this.actor?.tokenActiveEffectChanges[phase] ?? []) {
      effect.apply(this, change);
      setProperty(this.overrides, change.key, getProperty(this, change.key));
    }
  }

  prepareData() {
    if (game.release.generation >= 14 && #synthetic in this) this.applyActiveEffects("initial");
    this.sight.range ??= Infinity;
    const keyed = !Array.isArray(this.detectionModes);
    const listed = keyed ? this.detectionModes : Object.fromEntries(this.detectionModes.map((mode) => [mode.id, mode]));
    const implied = { lightPerception: { enabled: true }, basicSight: { enabled: true, range: this.sight.range } };
    const modes = Object.entries({ ...(this.sight.enabled ? implied : {}), ...listed })
      .map(([id, { enabled, range }]) => [id, { enabled, range: range ?? Infinity }]);
    this.detectionModes = keyed ? Object.fromEntries(modes) : modes.map(([id, mode]) => ({ id, ...mode }));
    Object.assign(this, this.object?._animatedPosition);
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  hasStatusEffect(id) {
    return this.actor?.statuses.has(id) ?? false;
  }

  getBarAttribute(bar) {
    const attribute = this[bar]?.attribute;
    const data = attribute && getProperty(this.actor?.system, attribute);
    return data ? { type: "bar", attribute, value: data.value, max: data.max } : null;
  }

  getSize({ width = this.width, height = this.height } = {}) {
    if (this.parent.grid.isHexagonal) return this.parent.grid._footprint({ width, height });
    return { width: width * this.parent.grid.size, height: height * this.parent.grid.size };
  }

  getCenterPoint(data = {}) {
    const { x = this.x, y = this.y, elevation = this.elevation } = data;
    const hexes = this.parent.grid._footprint?.({ ...this._source, ...data });
    if (hexes) return { x: x + hexes.x, y: y + hexes.y, elevation };
    const { width, height } = this.getSize(data);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  measureMovementPath(waypoints) {
    return this.parent.grid.measurePath(waypoints.map((waypoint) => ({
      ...this.getCenterPoint(waypoint), teleport: CONFIG.Token.movement.actions[waypoint.action]?.teleport,
    })));
  }

  getCompleteMovementPath(waypoints) {
    return waypoints.flatMap((to, index) => {
      const from = waypoints[index - 1];
      if (!from || CONFIG.Token.movement.actions[to.action]?.teleport) return [{ intermediate: false, ...to }];
      const { size } = this.parent.grid;
      const steps = Math.max(1, Math.round(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / size));
      const along = (axis, step) => from[axis] + Math.round((to[axis] - from[axis]) * step / steps / size) * size;
      const between = Array.from({ length: steps - 1 }, (_each, step) => ({
        ...to, x: along("x", step + 1), y: along("y", step + 1), intermediate: true, explicit: false, checkpoint: false,
      }));
      return [...between, { intermediate: false, ...to }];
    });
  }

  /** Each checkpoint is an update of its own, sent when the animation has reached the one before. */
  async move(waypoints, { method, constrainOptions, autoRotate, showRuler, ...options } = {}) {
    let pending = [waypoints].flat();
    const chain = [];
    while (pending.length) {
      const movement = { [this.id]: { waypoints: pending, method, constrainOptions, autoRotate, showRuler } };
      if (!await this.update({}, { ...options, movement, _movementArguments: { chain: [...chain] } })) return false;
      const { id, constrained } = this.movement;
      chain.push(id);
      pending = this.movement.pending.waypoints.filter((waypoint) => !waypoint.intermediate);
      if (!pending.length) return !constrained;
      await this.object?.movementAnimationPromise;
      if (this.movement.id !== id || this.movement.state === "stopped") return false;
    }
    return true;
  }

  stopMovement() {
    if (!this.movement?.user.isSelf) throw new Error("Only the User that initiated the movement can stop it.");
    if (this.movement.state !== "pending") return false;
    this.movement.state = "stopped";
    Hooks.callAll("stopToken", this);
    return true;
  }

  async _preUpdate(changes, options) {
    return planMovement(this, changes, options);
  }

  _afterOperation(options, user) {
    announceMovement(this, options, user);
  }

  _onCreate() {
    if (this.parent.isView) canvas.tokens.createObject(this).draw();
  }

  _onUpdate(changed, options, userId) {
    if ("actorId" in changed) this.#synthetic = null;
    if ("delta" in changed) this._refreshActor();
    this.object?._onUpdate(changed, options, userId);
  }

  _onDelete() {
    this.object?.destroy({ children: true });
  }
}

import { getProperty } from "../../common/utils.mjs";
import { Document } from "./document.mjs";

export class Actor extends Document {
  static documentName = "Actor";

  get isToken() {
    return Boolean(this.parent);
  }

  get token() {
    return this.parent;
  }

  get itemTypes() {
    return new Proxy({}, { get: (_target, type) => this.items.filter((item) => item.type === type) });
  }

  get appliedEffects() {
    const transferred = this.items.contents.flatMap((item) => item.effects.filter((effect) => effect.transfer));
    return [...this.effects, ...transferred].filter((effect) => effect.active);
  }

  get temporaryEffects() {
    return this.appliedEffects.filter((effect) => effect.statuses.size);
  }

  prepareData() {
    this.statuses = new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
    this.prepareBaseData();
    // v14: `Actor#tokenActiveEffectChanges` (foundry-vtt-types 14, `client/documents/actor.d.mts`).
    this.tokenActiveEffectChanges = { initial: [] };
    for (const effect of this.appliedEffects) {
      for (const change of effect.changes) {
        if (!change.key.startsWith("token.")) effect.apply(this, change);
        else this.tokenActiveEffectChanges.initial.push({ ...change, key: change.key.slice("token.".length), effect });
      }
    }
    this.prepareDerivedData();
  }

  prepareBaseData() {}
  prepareDerivedData() {}

  getRollData() {
    return this.system;
  }

  getDependentTokens() {
    if (this.isToken) return [this.token];
    return game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => token.actorId === this.id));
  }

  /** Only those on the viewed scene. For a world actor this includes its unlinked tokens. */
  getActiveTokens(linked = false, document = false) {
    const tokens = this.getDependentTokens().filter((token) => token.object && (!linked || token.actorLink));
    return document ? tokens : tokens.map((token) => token.object);
  }

  async toggleStatusEffect(id, { active, overlay = false } = {}) {
    const status = CONFIG.statusEffects.find((each) => each.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const present = this.effects.filter((effect) => [...effect.statuses][0] === id).map((effect) => effect.id);
    if (present.length) {
      if (!active) await this.deleteEmbeddedDocuments("ActiveEffect", present);
      return Boolean(active);
    }
    if (active === false) return undefined;
    const { name, img, statuses = [] } = status;
    const data = { name, img, statuses: [id, ...statuses], flags: overlay ? { core: { overlay } } : {} };
    return ActiveEffect.create(data, { parent: this });
  }

  _onUpdate() {
    for (const token of this.getActiveTokens()) token.renderFlags.set({ refreshBars: true, redrawEffects: true });
    if (canvas.ready) canvas.perception.update({ initializeVision: true });
  }

  _onDescendantChange() {
    this._onUpdate();
  }
}

export class Item extends Document {
  static documentName = "Item";

  get actor() {
    return this.parent;
  }
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  get active() {
    return !this.disabled;
  }

  get target() {
    return this.parent.documentName === "Actor" ? this.parent : this.transfer ? this.parent.parent : null;
  }

  prepareData() {
    this.statuses = new Set(this.statuses);
  }

  apply(actor, { key, mode, value }) {
    const current = getProperty(actor, key);
    const given = Number.isNumeric(value) && typeof current !== "string" ? Number(value) : value;
    // Formulas are joined with a plus, and other texts as they are.
    const isFormula = typeof current === "string" && current && !key.endsWith(".special");
    const joined = isFormula ? `${current} + ${given}` : (current ?? 0) + given;
    const added = Array.isArray(current) ? [...current, given] : joined;
    const results = { 1: current * given, 2: added, 3: Math.min(current, given), 4: Math.max(current ?? 0, given) };
    foundry.utils.setProperty(actor, key, results[mode] ?? given);
  }

  _onCreate() {
    this._displayScrollingStatus(true);
  }

  _onDelete() {
    this._displayScrollingStatus(false);
  }

  _displayScrollingStatus(enabled) {
    if (this.parent.documentName !== "Actor" || !(this.statuses.size || this.changes.length)) return;
    for (const token of this.parent.getActiveTokens(!this.parent.isToken)) {
      if (!token.visible || token.document.isSecret) continue;
      canvas.interface.createScrollingText(token.center, `${enabled ? "+" : "-"}(${this.name})`);
    }
  }
}

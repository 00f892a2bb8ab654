// What a token looks like. The mesh is not a child of the token: it lives in the primary group.
import { PlaceableObject } from "./placeable.mjs";
import { TOKEN_FLAGS } from "./render-flags.mjs";
import { own, PreciseText } from "./scenery.mjs";

const REFRESH_ORDER = ["State", "Visibility", "Position", "Size", "Mesh", "Border", "Nameplate", "Target", "Tooltip",
  "Effects", "Ruler", "TurnMarker"];

export class TokenParts extends PlaceableObject {
  static RENDER_FLAGS = TOKEN_FLAGS;
  turnMarker = null;

  async _draw() {
    this.mesh ??= canvas.primary.addChild(own(new PIXI.Sprite(PIXI.Texture.WHITE)));
    this.mesh.anchor.set(0.5);
    this.mesh.visible = false;
    this.turnMarker = null;
    for (const name of ["border", "bars", "targetArrows", "targetPips"]) {
      this[name] = this.addChild(own(new PIXI.Graphics()));
    }
    for (const name of ["nameplate", "tooltip"]) {
      this[name] = this.addChild(own(new PreciseText("", CONFIG.canvasTextStyle)));
    }
    this.effects = this.addChild(own(new PIXI.Container()));
    this.ruler ??= new CONFIG.Token.rulerClass(this);
    await this.ruler.draw();
    if (this.destroyed) return;
    await this._drawEffects();
    if (!this.destroyed) this.initializeSources();
  }

  async drawEffects() {
    await this._drawEffects();
    return this;
  }

  async _drawEffects() {
    for (const child of this.effects.removeChildren()) child.destroy();
    for (const effect of this.actor?.temporaryEffects ?? []) await this._drawEffect(effect.img);
    this.renderFlags.set({ refreshEffects: true });
  }

  async _drawEffect(src) {
    const icon = Object.assign(new PIXI.Sprite(PIXI.Texture.WHITE), { name: src });
    return this.effects.addChild(this.actor?.temporaryEffects.some(({ img }) => img === src) ? own(icon) : icon);
  }

  _applyRenderFlags(flags) {
    for (const part of REFRESH_ORDER) if (flags[`refresh${part}`]) this[`_refresh${part}`]();
    if (flags.refreshBars) this.drawBars();
    if (flags.redrawEffects) this.drawEffects();
  }

  _canViewMode(mode) {
    const modes = CONST.TOKEN_DISPLAY_MODES;
    return mode === modes.ALWAYS || (mode === modes.CONTROL && this.controlled) || (mode === modes.HOVER && this.hover)
      || (this.isOwner && (mode === modes.OWNER || (mode === modes.OWNER_HOVER && this.hover)));
  }

  _refreshState() {
    const { isSecret, displayName, displayBars, alpha, hidden } = this.document;
    this.alpha = 1;
    this.mesh.alpha = hidden ? Math.min(alpha, 0.5) : alpha;
    this.border.visible = !isSecret && (this.controlled || this.hover);
    this.nameplate.visible = !isSecret && this._canViewMode(displayName);
    this.bars.visible = !isSecret && this._canViewMode(displayBars);
    this.tooltip.visible = this.effects.visible = this.targetArrows.visible = this.targetPips.visible = !isSecret;
    this.ruler.visible = this.ruler.isVisible;
  }

  _refreshVisibility() {
    this.visible = this.isVisible;
    if (this.mesh) this.mesh.visible = this.visible && this.renderable;
  }

  _refreshPosition() {
    this.position.set(this.document.x, this.document.y);
    this.mesh.position.copyFrom(this.center);
  }

  _refreshSize() {
    this.hitArea = this.shape = new PIXI.Rectangle(0, 0, this.w, this.h);
    Object.assign(this.mesh, { width: this.w * 0.8, height: this.h * 0.8 });
  }

  _refreshMesh() {
    this.mesh.tint = { "-1": 0xe72124, 1: 0x43dfdf }[this.document.disposition] ?? 0xf1d836;
    this.mesh.alpha = this.document.hidden ? Math.min(this.document.alpha, 0.5) : this.document.alpha;
  }

  _refreshBorder() {
    this.border.clear().lineStyle(4, 0xff9829).drawRect(0, 0, this.w, this.h);
  }

  _refreshNameplate() {
    this.nameplate.text = this.document.name;
    this.nameplate.position.set(0, this.h);
  }

  _refreshTooltip() {
    this.tooltip.text = this.document.elevation ? `${this.document.elevation} ${canvas.grid.units}` : "";
  }

  _refreshEffects() {
    this.effects.children.forEach((icon, index) => Object.assign(icon, { width: 20, height: 20, x: 0, y: 20 * index }));
  }

  _refreshTarget() {
    this.targetArrows.clear();
    this.targetPips.clear();
    [...this.targeted].forEach((user, index) => {
      if (user.isSelf) this.targetArrows.lineStyle(4, 0xff0000).drawCircle(this.w / 2, this.h / 2, this.w / 2);
      else this.targetPips.beginFill(0xffffff).drawCircle(this.w / 2 + 16 * index, 0, 6);
    });
  }

  drawBars() {
    const bar = this.document.getBarAttribute("bar1");
    this.bars.clear();
    if (bar) this.bars.beginFill(0x33cc33).drawRect(0, this.h - 8, this.w * bar.value / bar.max, 8);
  }

  _refreshRuler() {
    const { _rulerPath: passedWaypoints, _plannedMovement: plannedMovement } = this;
    this.ruler.refresh({ passedWaypoints, pendingWaypoints: [], plannedMovement });
  }

  _refreshTurnMarker() {
    const wanted = Boolean(game.combat?.started) && game.combat.combatant?.token === this.document;
    if (wanted === Boolean(this.turnMarker)) return;
    this.turnMarker?.destroy();
    this.turnMarker = wanted ? this.addChildAt(own(new PIXI.Graphics()), 0) : null;
    this.turnMarker?.lineStyle(6, 0xffaa00).drawCircle(this.w / 2, this.h / 2, this.w * 0.7);
  }
}

import { own, PreciseText } from "./scenery.mjs";

export class CanvasLayer extends PIXI.Container {
  /** Whatever a module has added goes too. */
  tearDown() {
    for (const child of this.removeChildren()) child.destroy({ children: true });
  }
}

export class TokenLayer extends CanvasLayer {
  history = [];
  controlledObjects = new Map();
  hover = null;
  active = true;
  highlightObjects = false;

  get placeables() {
    return [...this.objects?.children ?? []];
  }

  get controlled() {
    return [...this.controlledObjects.values()];
  }

  get ownedTokens() {
    return this.placeables.filter((token) => token.actor?.isOwner);
  }

  get hud() {
    return canvas.hud.token;
  }

  get(id) {
    return this.objects?.children.find((token) => token.id === id);
  }

  createObject(document) {
    return this.objects.addChild(own(new CONFIG.Token.objectClass(document)));
  }

  async draw() {
    this.objects = this.addChild(own(new PIXI.Container()));
    this._rulerPaths = this.addChild(own(new PIXI.Container()));
    await Promise.all(canvas.scene.tokens.map((document) => this.createObject(document)).map((token) => token.draw()));
  }

  tearDown() {
    for (const token of this.placeables) token.destroy({ children: true });
    Object.assign(this, { history: [], objects: null, hover: null });
    super.tearDown();
  }

  releaseAll() {
    return this.controlled.filter((token) => token.release()).length;
  }

  setTargets(ids, { mode = "replace" } = {}) {
    for (const token of this.placeables) {
      if ([...ids].includes(token.id)) token._updateTarget(mode !== "release", game.user);
      else if (mode === "replace") token._updateTarget(false, game.user);
    }
    game.user.broadcastActivity({ targets: game.user.targets.ids });
  }

  storeHistory(type, data) {
    this.history = [...this.history, { type, data, options: {} }].slice(-100);
  }

  async undoHistory() {
    if (!this.history.length) return [];
    const { type, data } = this.history.pop();
    const options = { isUndo: true, keepId: true, recursive: false };
    if (type === "update") return canvas.scene.updateEmbeddedDocuments("Token", data, options);
    if (type === "delete") return canvas.scene.createEmbeddedDocuments("Token", data, options);
    return canvas.scene.deleteEmbeddedDocuments("Token", data.map(({ _id }) => _id), options);
  }
}

export class InterfaceCanvasGroup extends CanvasLayer {
  async createScrollingText({ x, y }, content, { duration = 2000 } = {}) {
    const text = this.addChild(own(new PreciseText(content, CONFIG.canvasTextStyle)));
    text.position.set(x, y);
    await new Promise((resolve) => setTimeout(resolve, duration));
    if (!text.destroyed) text.destroy();
  }
}

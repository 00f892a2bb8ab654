// An aura's picture is made at its first drawing, and is no child of its token.
export class AuraRenderers extends Map {
  constructor(token) {
    super();
    this.token = token;
  }

  async draw() {
    for (const aura of this.values()) {
      aura.textureContainer ??= canvas.interface.addChild(new PIXI.Graphics());
    }
  }
}

export const withAuras = (Base) => class TokenPF2e extends Base {
  constructor(document) {
    super(document);
    Object.defineProperty(this, "auras", { value: new AuraRenderers(this) });
    const rules = document.actor?.items.contents.flatMap(({ system }) => system.rules ?? []) ?? [];
    for (const { key, slug } of rules) if (key === "Aura") this.auras.set(slug, { textureContainer: null });
  }

  _refreshVisibility() {
    super._refreshVisibility();
    this.auras.draw();
  }
};

// A region on the v14 canvas. Only whether it shows is modelled.
import { RenderFlags } from "./render-flags.mjs";

const FLAGS = { refreshState: { propagate: ["refreshVisibility"] }, refreshVisibility: {} };

export class Region {
  renderFlags = new RenderFlags(FLAGS);
  visible = false;

  constructor(document) {
    this.document = document;
    this.renderFlags.set({ refreshState: true });
  }

  get isVisible() {
    return game.user.isGM || (!this.document.hidden && this.document.visibility === CONST.REGION_VISIBILITY.ALWAYS);
  }

  applyRenderFlags() {
    if (this.renderFlags.clear().refreshVisibility) this.visible = this.isVisible;
  }
}

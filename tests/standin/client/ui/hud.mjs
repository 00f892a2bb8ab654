// What floats above the canvas: the token HUD and chat bubbles.
import { ApplicationV2 } from "./application.mjs";
import { coreTemplate, HandlebarsApplicationMixin } from "./templates.mjs";

function lay(element, { x, y, width, height }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

export class TokenHUD extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = { id: "token-hud", tag: "form", classes: ["placeable-hud"], window: { frame: false } };
  static PARTS = {
    hud: {
      root: true,
      ...coreTemplate("templates/hud/token-hud.hbs", `
        <div class="col left"><button type="button" class="control-icon" data-action="config"></button></div>
        <div class="col middle"></div>
        <div class="col right"><button type="button" class="control-icon" data-action="target"></button></div>`),
    },
  };

  object = undefined;

  get document() {
    return this.object?.document;
  }

  get actor() {
    return this.document?.actor;
  }

  async bind(object) {
    this.object = object;
    await this.render({ force: true });
  }

  async _prepareContext() {
    return { ...this.document.toObject(), id: this.id, isGM: game.user.isGM };
  }

  _insertElement(element) {
    document.getElementById("hud").append(element);
  }

  async _onRender() {
    lay(this.element, this.object.bounds);
  }

  _onClose() {
    this.object = undefined;
  }
}

/** A bubble appears whether or not its token can be seen. */
export class ChatBubbles {
  async say(token, message, options = {}) {
    const html = Object.assign(document.createElement("div"), { className: "chat-bubble", innerHTML: message });
    html.dataset.tokenId = token.id;
    if (!Hooks.call("chatBubbleHTML", token, html, message, options)) return null;
    lay(html, token.bounds);
    document.getElementById("chat-bubbles").append(html);
    setTimeout(() => html.remove(), 2000);
    return html;
  }
}

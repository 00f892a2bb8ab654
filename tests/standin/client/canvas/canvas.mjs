// The scene graph and its ticker. Nothing is rendered until a screenshot asks for it.
import { Collection } from "../collection.mjs";
import { ChatBubbles } from "../ui/hud.mjs";
import { CanvasLayer, TokenLayer } from "./layers.mjs";
import { globalLightSource, lighting } from "./lighting.mjs";
import { PERCEPTION_FLAGS, RenderFlags } from "./render-flags.mjs";
import { own } from "./scenery.mjs";
import { Ticker } from "./ticker.mjs";
import { CanvasVisibility } from "./vision.mjs";

const SIDEBAR_WIDTH = 300;
Object.assign(PIXI.UPDATE_PRIORITY, { OBJECTS: 23, PRIMARY: 3, PERCEPTION: 2 });
PIXI.EventSystem._defaultEventMode = "passive";

class PerceptionManager {
  renderFlags = new RenderFlags(PERCEPTION_FLAGS);

  update(flags) {
    this.renderFlags.set(flags);
  }

  applyRenderFlags() {
    const flags = this.renderFlags.clear();
    if (flags.initializeVision) for (const token of canvas.tokens.placeables) token.initializeVisionSource();
    if (flags.refreshLighting) Hooks.callAll("lightingRefresh", canvas.effects);
    if (flags.refreshVision) canvas.visibility.refresh();
  }
}

export class Canvas {
  ready = false;
  initialized = false;
  scene = null;
  #drawing = Promise.resolve();

  get id() {
    return this.scene?.id ?? null;
  }

  /** v14 only. The stand-in always shows a scene's initial level. */
  get level() {
    return this.scene?.levels?.get(this.scene.initialLevel);
  }

  get layers() {
    return [this.tokens, this.controls];
  }

  get grid() {
    return this.scene?.grid ?? null;
  }

  get dimensions() {
    return this.scene?.dimensions ?? null;
  }

  initialize() {
    this.stage = own(new PIXI.Container());
    this.stage.eventMode = "static";
    this.primary = this.stage.addChild(own(new CanvasLayer()));
    this.effects = this.stage.addChild(own(new CanvasLayer()));
    Object.assign(this.effects, { visionSources: new Collection(), ...lighting });
    this.environment = { globalLightSource };
    this.visibility = this.stage.addChild(own(new CanvasVisibility()));
    this.interface = this.stage.addChild(own(new CONFIG.Canvas.groups.interface.groupClass()));
    this.primary.eventMode = this.effects.eventMode = this.visibility.eventMode = "none";
    this.interface.sortableChildren = true;
    this.tokens = Object.assign(own(new TokenLayer()), { zIndex: 200 });
    this.controls = Object.assign(own(new CanvasLayer()), { zIndex: 1000 });
    this.perception = new PerceptionManager();
    this.hud = { token: new CONFIG.Token.hudClass(), bubbles: new ChatBubbles() };
    const ticker = new Ticker();
    this.app = { stage: this.stage, ticker, view: document.getElementById("board") };
    const each = (priority, work) => ticker.add(() => this.ready && work(), null, priority);
    const { OBJECTS, PERCEPTION } = PIXI.UPDATE_PRIORITY;
    each(OBJECTS + 1, () => this.tokens.placeables.forEach((token) => token._advance(ticker.deltaMS)));
    each(OBJECTS, () => this.tokens.placeables.forEach((token) => token.applyRenderFlags()));
    each(OBJECTS, () => this.scene.regions.forEach((region) => region.object?.applyRenderFlags()));
    each(PERCEPTION, () => this.perception.applyRenderFlags());
    ticker.start();
    this.initialized = true;
  }

  draw(scene = this.scene) {
    return this.#drawing = this.#drawing.then(() => this.#draw(scene));
  }

  async #draw(scene) {
    if (this.scene) this.#tearDown();
    this.scene = scene;
    game.user.viewedScene = this.id;
    game.user.broadcastActivity({ sceneId: this.id, targets: [] });
    if (!scene) return this;
    Hooks.callAll("canvasInit", this);
    const { sceneRect } = this.dimensions;
    const scale = Math.min((innerWidth - SIDEBAR_WIDTH) / sceneRect.width, innerHeight / sceneRect.height);
    this.stage.scale.set(scale);
    this.stage.position.set(-sceneRect.x * scale, -sceneRect.y * scale);
    const { x, y } = this.stage.position;
    document.getElementById("hud").style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.interface.addChild(this.tokens, this.controls);
    await this.tokens.draw();
    this.ready = true;
    this.perception.update({ initializeVision: true, initializeLighting: true });
    Hooks.callAll("canvasReady", this);
    ui.combat.render();
    return this;
  }

  #tearDown() {
    this.ready = false;
    Hooks.callAll("canvasTearDown", this);
    this.interface.removeChild(this.tokens, this.controls);
    for (const layer of [this.tokens, this.controls, this.interface, this.primary, this.effects]) layer.tearDown();
  }

  async ping(origin) {
    return this.dimensions.rect.contains(origin.x, origin.y);
  }

  async animatePan(view) {
    Hooks.callAll("canvasPan", this, view);
    return true;
  }
}

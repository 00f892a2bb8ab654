// Sequencer 4.2.2 (fantasycalendar/FoundryVTT-Sequencer: src/canvas-effects/canvas-effect.js, src/sections/effect.js).
// Every browser plays an effect. Only one that is attached with `bindVisibility` asks whether its token is seen: when
// it starts, and at each `sightRefresh`. The answer goes into `renderable`.
const effects = [];

class CanvasEffect extends PIXI.Container {
  constructor(data) {
    super();
    Object.assign(this, { data, name: data.name });
  }

  play() {
    Hooks.callAll("createSequencerEffect", this);
    const { source, attachTo } = this.data;
    const token = attachTo && foundry.utils.fromUuidSync(source).object;
    this.addChild(new PIXI.Graphics()).beginFill(0xffffff).drawCircle(0, 0, 40);
    this.position.copyFrom(token?.center ?? source);
    canvas.primary.addChild(this);
    if (!attachTo?.bindVisibility) return;
    const follow = () => (this.renderable = token.isVisible);
    Hooks.on("sightRefresh", follow);
    follow();
  }
}

function start(data) {
  effects.push(new CanvasEffect(data));
  effects.at(-1).play();
}

/** An end that is attached is a UUID. Any other is a place, which remembers whose it was. */
const placeOf = (token) => ({ ...token.getCenterPoint(), cachedLocation: true, uuid: token.uuid });

globalThis.Sequencer = { EffectManager: { effects } };

/** Stands for a `Sequence` of one effect. */
globalThis.playEffect = (name, { attachTo, bindVisibility = true, atLocation, stretchTo }) => {
  const data = {
    name, source: attachTo?.uuid ?? placeOf(atLocation), target: stretchTo ? placeOf(stretchTo) : false,
    attachTo: attachTo ? { active: true, bindVisibility } : false,
  };
  game.socket.emit("module.sequencer", data);
  start(data);
};

Hooks.once("ready", () => game.socket.on("module.sequencer", start));

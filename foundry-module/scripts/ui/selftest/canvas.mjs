// What the markers and the hiding of status text need of Foundry's canvas.

import { iconUrl } from "../../core/icons.mjs";
import { comesTrue } from "./checks.mjs";
import { addToken, SPACE } from "./scratch.mjs";

/**
 * @param {PIXI.DisplayObject | null | undefined} object
 * @returns {PIXI.DisplayObject[]}  From the stage down to it.
 */
function lineage(object) {
  return object ? [...lineage(object.parent), object] : [];
}

function areControlsAboveFog() {
  const [controls, fog] = [canvas.controls, canvas.visibility].map(lineage);
  const fork = controls.findIndex((each, index) => each !== fog[index]);
  const { parent } = controls[fork];
  if (parent.sortableChildren) parent.sortChildren();
  return parent.getChildIndex(controls[fork]) > parent.getChildIndex(fog[fork]);
}

async function getsThePointer() {
  const { controls, stage } = canvas;
  if (!controls || !stage) return false;
  const probe = controls.addChild(new PIXI.Container());
  try {
    probe.eventMode = "static";
    probe.hitArea = new PIXI.Circle(0, 0, SPACE / 2);
    probe.position.set(SPACE, 2 * SPACE);
    // This brings its transform, and those of its parents, up to date.
    const { x, y } = probe.toGlobal(new PIXI.Point());
    return new PIXI.EventBoundary(stage).hitTest(x, y) === probe;
  } finally {
    probe.destroy();
  }
}

async function loadsAnIcon() {
  const sprite = PIXI.Sprite.from(iconUrl("someone"));
  return comesTrue(() => sprite.texture.baseTexture.valid).finally(() => sprite.destroy());
}

function drawsARing() {
  const ring = new PIXI.Graphics().lineStyle(2, 0).drawCircle(0, 0, 10).moveTo(0, 0).lineTo(5, 5);
  const { width } = ring.getLocalBounds();
  ring.destroy();
  return Math.abs(width - 22) < 2;
}

/**
 * Has an effect that is never stored announce itself.
 * @param {SceneDoc} scene
 * @param {Actor} actor
 */
async function startsTextAtCentre(scene, actor) {
  const token = await addToken(scene, actor);
  const group = /** @type {foundry.canvas.groups.InterfaceCanvasGroup} */ (canvas.interface);
  const effect = new CONFIG.ActiveEffect.documentClass({ name: "-", statuses: ["prone"] }, { parent: token.actor });
  /** @type {{x: number, y: number}[]} */
  const origins = [];
  group.createScrollingText = async (origin) => void origins.push(origin);
  try {
    await comesTrue(() => token.object?.visible);
    Reflect.get(effect, "_displayScrollingStatus").call(effect, true);
  } finally {
    Reflect.deleteProperty(group, "createScrollingText");
  }
  const { x, y } = token.getCenterPoint();
  return origins.length > 0 && origins.every((origin) => Math.hypot(origin.x - x, origin.y - y) < 1);
}

/**
 * @param {SceneDoc} scene  The scratch scene, on screen.
 * @returns {import("./checks.mjs").Group[]}
 */
export function canvasGroups(scene) {
  const actor = /** @type {Actor} */ (game.actors.find(({ type }) => /^(npc|character)$/.test(type))
    ?? game.actors.contents[0]);
  return [
    {
      checks: {
        "canvas.controls: above the fog": areControlsAboveFog,
        "canvas.controls: a child gets the pointer": getsThePointer,
        "PIXI.Sprite.from: an SVG": loadsAnIcon,
        "PIXI.Graphics": drawsARing,
      },
    },
    {
      checks: { "createScrollingText: from the token's centre": () => startsTextAtCentre(scene, actor) },
      lacks: !actor && "creature",
    },
  ];
}

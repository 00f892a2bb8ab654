// The scenes that the self-test makes for itself, so that it changes nothing of the GM's.

import { flagOf, isScratch, MODULE_ID } from "../../core/flags.mjs";
import { comesTrue, inTime } from "./checks.mjs";

export const SCRATCH_NAME = "Stealth Bridge self-test";
export const SPACE = 100;

const DRAWING_MS = 60_000;

/** This user's, since another GM may be running the test too. */
export function scratchScenes() {
  return game.scenes.filter((scene) => isScratch(scene) && flagOf(scene, "scratch")?.user === game.user.id);
}

export async function removeScratchScenes() {
  const ids = scratchScenes().map(({ id }) => id);
  if (ids.length) await inTime(CONFIG.Scene.documentClass.deleteDocuments(ids));
}

/**
 * @param {({flags?: object} & Record<string, unknown>)[]} scenes  Foundry's data for each.
 * @returns {Promise<SceneDoc[]>}  In the same order.
 */
export async function createScratchScenes(scenes) {
  const data = scenes.map(({ flags, ...fields }) => {
    const _id = foundry.utils.randomID();
    return {
      _id, name: SCRATCH_NAME, active: false, navigation: false, ownership: { default: 0 }, padding: 0,
      grid: { type: 1, size: SPACE, distance: 5, units: "ft" }, tokenVision: true,
      fog: game.release.generation >= 14 ? { mode: 0 } : { exploration: false },
      ...fields,
      flags: { ...flags, [MODULE_ID]: { scratch: { scene: _id, user: game.user.id } } },
    };
  });
  await inTime(CONFIG.Scene.documentClass.createDocuments(/** @type {never[]} */ (data), { keepId: true }));
  return data.map(({ _id }) => game.scenes.get(_id, { strict: true }));
}

/**
 * @param {SceneDoc} scene
 * @param {Actor | null} [actor]  The token is not linked to it, so the actor stays as it is.
 * @returns {Promise<TokenDoc>}  In the scene's top row, which the light cases leave free.
 */
export async function addToken(scene, actor) {
  const data = { name: SCRATCH_NAME, x: 5 * SPACE * scene.tokens.size, y: 0, actorId: actor?.id, actorLink: false };
  const [token] = await inTime(scene.createEmbeddedDocuments("Token", [data], { noHook: true })) ?? [];
  await comesTrue(() => token.object?.mesh);
  return token;
}

/**
 * @param {SceneDoc} scene
 * @param {string} [level]  v14's.
 */
async function show(scene, level) {
  await inTime(/** @type {(options: object) => Promise<unknown>} */ (scene.view).call(scene, { level }), DRAWING_MS);
  if (canvas.scene !== scene) throw new Error("Foundry did not show the scene");
}

/** @returns {() => Promise<void>}  Brings back the scene on screen, and what Foundry forgets on leaving one. */
function rememberScreen() {
  const { scene } = canvas;
  const level = /** @type {{level?: Stealth.Level}} */ (canvas).level?.id;
  const controlled = canvas.tokens?.controlled.map(({ id }) => id) ?? [];
  const targets = [...game.user.targets].map(({ id }) => id);
  const layers = () => /** @type {{history?: unknown[]}[]} */ (scene ? canvas.layers : []);
  const histories = new Map(layers().map((layer) => [layer.constructor, layer.history?.slice()]));
  return async () => {
    if (!scene || !game.scenes.has(scene.id)) return;
    await show(scene, level);
    for (const layer of layers()) layer.history?.splice(0, Infinity, ...histories.get(layer.constructor) ?? []);
    for (const id of controlled) canvas.tokens?.get(id)?.control({ releaseOthers: false });
    for (const id of targets) canvas.tokens?.get(id)?.setTarget(true, { releaseOthers: false });
  };
}

/**
 * Shows a new scene on this screen alone, for as long as the work takes. `removeScratchScenes` removes it.
 * @param {Record<string, unknown>} data
 * @param {(scene: SceneDoc) => Promise<void>} work
 */
export async function onScratchScene(data, work) {
  const restoreScreen = rememberScreen();
  const [scene] = await createScratchScenes([data]);
  try {
    await show(scene);
    await work(scene);
  } finally {
    await restoreScreen();
  }
}

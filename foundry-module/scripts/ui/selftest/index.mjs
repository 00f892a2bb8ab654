import { whisperToSelf } from "../../core/cards.mjs";
import { reportError } from "../../core/errors.mjs";
import { notify, say } from "../../core/wording.mjs";
import { moduleVersion } from "../../link/connection.mjs";
import { link } from "../../link/index.mjs";
import { apiGroups, canvasApiGroups } from "./apis.mjs";
import { canvasGroups } from "./canvas.mjs";
import { kindOf, Results } from "./checks.mjs";
import { compareGrids } from "./grids.mjs";
import { compareLight } from "./light.mjs";
import { compareLightCases, lightCaseDocuments } from "./light-cases.mjs";
import { movementChecks } from "./movement.mjs";
import { answerPeer, peerGroups } from "./peer.mjs";
import { addToken, onScratchScene, removeScratchScenes, SCRATCH_NAME, scratchScenes } from "./scratch.mjs";
import { compareSightLines } from "./sight.mjs";
import { windowChecks } from "./windows.mjs";
import { watchPolicy, worldGroups } from "./world.mjs";
import { writeChecks } from "./writes.mjs";

let isRunning = false;

/** Call it at `init`. */
export function registerSelftest() {
  watchPolicy();
  Hooks.once("ready", () => {
    answerPeer();
    // What a tab left behind that was closed during the test.
    if (game.user.isGM) removeScratchScenes().catch(reportError);
  });
}

/** Tests our assumptions in this world, and whispers a report that names no token, scene, user or address. */
export async function runSelftest() {
  notify("info", "selftest.running");
  if (isRunning) return;
  isRunning = true;
  const results = new Results();
  try {
    await results.check([...apiGroups(), ...worldGroups()]);
    await results.compare("sight", compareSightLines);
    await results.compare("light", compareLight);
    if (canvas.initialized) await onScratchScene(lightCaseDocuments(), (scene) => checkOn(scene, results));
    else results.skip(say("selftest.scratch"), say("selftest.lacks.canvas"));
    await results.compare("grids", compareGrids);
  } catch (error) {
    results.fail(`Scene.create, Scene#view (${kindOf(error)})`);
  } finally {
    await removeScratchScenes().catch(kindOf);
    isRunning = false;
  }
  const leftOver = scratchScenes().length ? [say("selftest.leftOver", { name: SCRATCH_NAME })] : [];
  await whisperToSelf({ lines: [...versions(), ...results.lines, ...leftOver, say("selftest.unchecked")] });
}

/**
 * @param {SceneDoc} scene  The scratch scene, on screen.
 * @param {Results} results
 */
async function checkOn(scene, results) {
  // First, since a token with an actor may bring a light.
  await results.compare("cases", () => compareLightCases(scene));
  const token = await addToken(scene);
  const object = /** @type {TokenObject} */ (token.object);
  await results.check([
    { checks: { ...writeChecks(token), ...movementChecks(token), ...windowChecks(scene, object) } },
    ...canvasApiGroups(object), ...canvasGroups(scene), ...peerGroups(scene),
  ]);
}

function versions() {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`).sort();
  return [
    say("selftest.heading"),
    say("selftest.versions", {
      module: moduleVersion(),
      service: link.connection?.welcome?.version ?? "—",
      foundry: game.version,
      system: `${game.system.id} ${game.system.version}`,
      modules,
    }),
  ];
}

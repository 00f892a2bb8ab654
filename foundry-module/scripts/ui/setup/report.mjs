// `/stealth report`: the scene as a file for `stealth-bridge check`, fit to be shown to strangers.

import { whisperToSelf } from "../../core/cards.mjs";
import { ruleSetName } from "../../core/rule-set.mjs";
import { rulings } from "../../core/rulings.mjs";
import { currentScene } from "../../core/tokens.mjs";
import { notify, say } from "../../core/wording.mjs";
import { moduleVersion } from "../../link/connection.mjs";
import { describe, describeCombat, describeScene, describeSheet } from "../../link/report/documents.mjs";
import { anonymous } from "./anonymous.mjs";

const FILE = "stealth-report.json";

export async function saveReport() {
  const scene = currentScene();
  if (!scene) return notify("warn", "module.refused.noScene");
  const report = anonymous({
    ...describeScene(scene),
    report: {
      v: 1, rules: ruleSetName(), options: rulings(), module: moduleVersion(),
      system: { id: game.system.id, version: game.system.version },
    },
    tokens: scene.tokens.map((token) => ({ ...describe("token", token), sheet: describeSheet(token) })),
    walls: scene.walls.map((wall) => describe("wall", wall)),
    lights: scene.lights.map((light) => describe("light", light)),
    regions: scene.regions.map((region) => describe("region", region)),
    tiles: scene.tiles.map((tile) => describe("tile", tile)),
    combat: describeCombat(scene),
  });
  foundry.utils.saveDataToFile(report, "application/json", FILE);
  await whisperToSelf({ lines: [say("setup.report.saved", { file: FILE })] });
}

/** The step that puts the module into Foundry. */

import { choose, chosen } from "../../dashboard/static/choices.mjs";
import { byId, field, onChoice, onClick } from "../../dashboard/static/dom.mjs";
import { ask, known, onState, showAgain } from "./service.mjs";
import { onSubmit, own, show, write } from "./showing.mjs";

/** @type {Record<string, string>} */
const REMEDIES = { missing: "install", older: "update", damaged: "repair" };

let isChoosing = false;
let hasInstalled = false;
/** @type {Line | null} */
let problem = null;

const isWarned = () => problem?.code === "dashboard.first-run.module.doubted";

export const isHosted = () => field("hosted").checked;

/** @param {FirstRun} state */
export const runsOurs = ({ linked }) => linked.length > 0 && linked.every(({ age }) => age === "same");

field("hosted").checked = chosen("where") === "hosted";
for (const where of ["local", "hosted"]) {
  onChoice(where, () => {
    choose("where", where);
    showAgain();
  });
}

onClick("other-folder", () => {
  [isChoosing, problem] = [!isChoosing, null];
  showAgain();
  if (isChoosing) byId("folder").focus();
});

byId("folder").addEventListener("input", () => {
  problem = null; // It was about another folder.
  showAgain();
});

onSubmit("installing", "install", async () => {
  const isTyped = isChoosing || !known.state?.module;
  problem = await ask("install", { folder: isTyped ? field("folder").value : null, acceptsUnused: isWarned() });
  if (!problem) [isChoosing, hasInstalled] = [false, true];
  showAgain();
  if (!problem) byId("module-status").focus();
});

onState((state) => {
  const { module, version } = state;
  const found = isChoosing ? null : module;
  const remedy = found ? REMEDIES[found.condition] : "install";
  show({
    installing: !isHosted(), uploading: isHosted(), asking: !found, unused: found?.isUnused,
    install: remedy, "other-folder": module, download: !runsOurs(state),
  });
  write(
    "module-status",
    found && own(`module.${found.condition}`, { folder: found.folder, installed: found.version, version }),
    found?.condition === "same" && hasInstalled && !found.isUnused && own("module.restart"),
    !module && own("module.ask"),
  );
  write("upload-status", own(runsOurs(state) ? "module.uploaded" : "module.upload", { version }));
  write("install", own(`module.${isWarned() ? "anyway" : remedy ?? "install"}`));
  write("other-folder", own(isChoosing ? "module.cancel" : "module.other"));
  write("install-problem", problem);
});

import { startApi } from "./scripts/actions/api.mjs";
import { perform } from "./scripts/actions/perform.mjs";
import { startRelay } from "./scripts/actions/relay.mjs";
import { registerDrawing } from "./scripts/drawing/index.mjs";
import { startLink } from "./scripts/link/index.mjs";
import { dropMixedVerdict } from "./scripts/link/patches.mjs";
import { registerCautions } from "./scripts/modules/cautions.mjs";
import { listenToModules } from "./scripts/modules/index.mjs";
import { adapter } from "./scripts/systems/index.mjs";
import { whisperSecretRoll } from "./scripts/systems/secret-rolls.mjs";
import { renderCard } from "./scripts/ui/cards.mjs";
import { onChatMessage } from "./scripts/ui/chat/index.mjs";
import { registerControls } from "./scripts/ui/controls/index.mjs";
import { registerGauge } from "./scripts/ui/gauge/index.mjs";
import { showIndicator } from "./scripts/ui/indicator.mjs";
import { registerMap } from "./scripts/ui/map/index.mjs";
import { registerPatrols } from "./scripts/ui/patrols.mjs";
import { registerNoise } from "./scripts/ui/noise.mjs";
import { registerSelftest } from "./scripts/ui/selftest/index.mjs";
import { registerSettings } from "./scripts/ui/settings.mjs";
import { registerSetup } from "./scripts/ui/setup/index.mjs";

Hooks.once("init", () => {
  registerSettings();
  Hooks.on("updateToken", dropMixedVerdict); // before the drawing reads the verdict
  registerDrawing();
  registerControls();
  registerMap();
  registerGauge();
  registerPatrols();
  registerNoise();
  registerSetup();
  registerSelftest();
  registerCautions();
  adapter().listen(perform);
  listenToModules();
  Hooks.on("chatMessage", onChatMessage);
  Hooks.on("preCreateChatMessage", whisperSecretRoll);
  Hooks.on("renderChatMessageHTML", renderCard);
});

Hooks.once("ready", () => {
  startRelay();
  startLink(showIndicator);
  startApi();
});

import { startRelay } from "./scripts/actions/relay.mjs";
import { adapter } from "./scripts/adapters/index.mjs";
import { startApi } from "./scripts/api.mjs";
import { renderCard } from "./scripts/cards/render.mjs";
import { onChatMessage } from "./scripts/chat/index.mjs";
import { registerControls } from "./scripts/controls/index.mjs";
import { registerDrawing } from "./scripts/drawing/index.mjs";
import { startLink } from "./scripts/link/index.mjs";
import { registerMap } from "./scripts/map/index.mjs";
import { whisperSecretRoll } from "./scripts/secrecy.mjs";
import { registerSettings } from "./scripts/settings.mjs";
import { registerSetup } from "./scripts/setup/index.mjs";

Hooks.once("init", () => {
  registerSettings();
  registerDrawing();
  registerControls();
  registerMap();
  registerSetup();
  adapter().listen?.();
  Hooks.on("chatMessage", onChatMessage);
  Hooks.on("preCreateChatMessage", whisperSecretRoll);
  Hooks.on("renderChatMessageHTML", renderCard);
});

Hooks.once("ready", () => {
  startRelay();
  startLink();
  startApi();
});

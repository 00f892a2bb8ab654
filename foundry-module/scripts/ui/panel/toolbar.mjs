// The top of the panel: what is wrong with the link, and the buttons for the whole scene.

import { perform } from "../../actions/perform.mjs";
import { element } from "../../core/html.mjs";
import { isEnabled } from "../../core/settings.mjs";
import { chosenTokens, tokensById } from "../../core/tokens.mjs";
import { text, word } from "../../core/wording.mjs";
import { button, buttonRow } from "../live/buttons.mjs";
import { needsService } from "./view.mjs";

/** @import { View } from "./view.mjs" */

/**
 * @param {Stealth.Line[]} trouble
 * @param {SceneDoc | null} scene
 */
export function troubleNotice(trouble, scene) {
  const stored = scene && isEnabled() ? [" ", text("panel.trouble.stored")] : [];
  return [element("p", {}, [element("strong", {}, [trouble.map(word).join(" ")]), ...stored])];
}

/** @param {View} view */
export function toolbar(view) {
  const { scene, overview } = view;
  const callers = () => (chosenTokens().length ? chosenTokens() : tokensById(scene, [overview.caller]));
  /** @type {Record<string, () => TokenDoc[]>} */
  const actions = { undo: () => [], alarm: callers, standdown: () => [], noise: chosenTokens, patrol: () => [] };
  return buttonRow([
    ...Object.entries(actions).map(([action, tokens]) => button(
      action, text(`panel.button.${action}`), () => perform(action, { scene, tokens: tokens() }),
      { title: text(`panel.hint.${action}`), ...needsService(view) },
    )),
    button("setup", text("panel.button.setup"), () => Hooks.callAll("stealth-bridge.setupWanted"), {
      title: text("panel.hint.setup"),
    }),
  ]);
}

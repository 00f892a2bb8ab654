import { element } from "../../core/html.mjs";
import { text, word } from "../../core/wording.mjs";
import { button, buttonRow, offeredButton } from "../live/buttons.mjs";
import { section, shortened } from "./view.mjs";

/** @import { View } from "./view.mjs" */

const MOST_SHOWN = 3;

/**
 * @param {View} view
 * @param {Stealth.Matter} matter
 */
function matterEntry({ scene, choices }, { key, lines, buttons }) {
  return element("li", { "data-key": key, class: "stealth-bridge-matter" }, [
    element("p", {}, [lines.map(word).join(" ")]),
    buttonRow([
      ...buttons.map((offered) => offeredButton(scene, offered)),
      button("aside", text("panel.button.aside"), () => choices.set(["aside", scene.id, key], true)),
    ]),
  ]);
}

/**
 * None while the service is down, since only the rules know what is still open.
 * @param {View} view
 */
export function awaitingSection(view) {
  const { scene, overview: { awaiting }, choices, isLive } = view;
  if (!isLive) return [];
  for (const [sceneId, key] of choices.named("aside")) {
    if (sceneId === scene.id && !awaiting.some((matter) => matter.key === key)) choices.forget(["aside", sceneId, key]);
  }
  const open = awaiting.filter(({ key }) => !choices.get(["aside", scene.id, key]));
  const heading = open.length ? text("panel.awaiting.heading", { count: open.length }) : text("panel.awaiting.none");
  return [section(view, "awaiting", heading, () => {
    const [shown, more] = shortened(view, "awaiting", open, MOST_SHOWN);
    return [element("ul", {}, shown.map((matter) => matterEntry(view, matter))), ...more];
  })];
}

import { reportError } from "../../core/errors.mjs";
import { element } from "../../core/html.mjs";
import { word } from "../../core/wording.mjs";
import { press } from "../cards.mjs";

/** @typedef {Record<string, string | boolean | undefined>} Attributes */

/** @type {WeakSet<EventTarget>} */
const atWork = new WeakSet();

/**
 * @param {string} key  Tells it from the buttons beside it, over a refresh.
 * @param {string} label
 * @param {() => unknown} run
 * @param {Attributes} [attributes]
 */
export function button(key, label, run, attributes = {}) {
  const built = element("button", { type: "button", "data-key": key, ...attributes }, [label]);
  built.onclick = async ({ currentTarget, detail }) => {
    // A double click must not roll twice, nor undo two things.
    if (!currentTarget || detail > 1 || atWork.has(currentTarget)) return;
    atWork.add(currentTarget);
    await Promise.resolve().then(run).catch(reportError);
    atWork.delete(currentTarget);
  };
  return built;
}

/**
 * One that the rules offer, as on a card.
 * @param {SceneDoc} scene
 * @param {Stealth.Button} offered
 */
export function offeredButton(scene, offered) {
  return button(JSON.stringify(offered), word(offered.label), () => press(scene.id, offered));
}

/** @param {(Node | string)[]} buttons */
export function buttonRow(buttons) {
  return element("div", { class: "stealth-bridge-buttons", "data-key": "buttons" }, buttons);
}

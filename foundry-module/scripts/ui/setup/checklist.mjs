// From a fresh pairing to a first hidden goblin. The rules judge each step but the first, which is Foundry's own.

import { element } from "../../core/html.mjs";
import { chosenTokens, tokensById, updateTokens } from "../../core/tokens.mjs";
import { say, text, word } from "../../core/wording.mjs";
import { button, buttonRow, offeredButton } from "../live/buttons.mjs";
import { patch } from "../live/patch.mjs";
import { Watch } from "../live/watch.mjs";
import { openPanel } from "../panel/index.mjs";

/** @import { Reading } from "../live/watch.mjs" */

const STEPS = ["light", "hero", "sides", "sheets", "hide"];
const MOST_TO_CONFIGURE = 4;

/**
 * @param {string} name
 * @param {Stealth.ChecklistStep} step
 * @param {HTMLElement[]} buttons
 */
function stepEntry(name, { problem, done }, buttons) {
  const mark = element("span", { role: "img", "aria-label": text(`checklist.${problem ? "to-do" : "done"}`) }, [
    problem ? "☐" : "✔",
  ]);
  const told = problem ?? done;
  return element("li", { "data-key": name, "data-done": !problem }, [mark, element("div", {}, [
    element("strong", {}, [text(`checklist.step.${name}`)]),
    ...(told ? [element("p", {}, [word(told)])] : []),
    ...(buttons.length ? [buttonRow(buttons)] : []),
  ])]);
}

/** @param {SceneDoc} scene */
function visionEntry(scene) {
  if (scene.tokenVision) return stepEntry("vision", {}, []);
  const fix = button("vision", text("checklist.button.vision"), () => scene.update({ tokenVision: true }));
  return stepEntry("vision", { problem: say("checklist.problem.no-vision") }, [fix]);
}

/**
 * @param {SceneDoc} scene
 * @param {Stealth.ChecklistStep} step
 */
function waysOut(scene, { buttons = [], configure, blind, is_unlit: isUnlit, done }) {
  /** @param {TokenDoc} token */
  const configureButton = (token) => button(token.id, text("checklist.button.configure", { name: token.name }), () => (
    /** @type {foundry.applications.api.ApplicationV2} */ (/** @type {unknown} */ (token.sheet)).render({ force: true })
  ));
  const giveSight = () => (
    updateTokens(scene, tokensById(scene, blind).map((token) => [token, { "sight.enabled": true }]))
  );
  const lightUp = () => scene.update({ environment: { globalLight: { enabled: true } } });
  return [
    ...(isUnlit ? [button("light", text("checklist.button.light"), lightUp)] : []),
    ...buttons.map((offered) => offeredButton(scene, offered)),
    ...tokensById(scene, configure).slice(0, MOST_TO_CONFIGURE).map(configureButton),
    ...(blind?.length ? [button("sight", text("checklist.button.sight"), giveSight)] : []),
    ...(done ? [button("panel", text("checklist.button.panel"), openPanel)] : []),
  ];
}

/** @type {WeakSet<SceneDoc>} Those where an enemy has been hidden. To find it afterwards is no mistake. */
const succeededOn = new WeakSet();

/** @param {Reading} reading */
function entries({ scene, data, trouble = [] }) {
  if (!scene || !data) return [element("p", {}, [trouble.map(word).join(" ")])];
  const steps = /** @type {Record<string, Stealth.ChecklistStep>} */ (data);
  if (steps.hide.done) succeededOn.add(scene);
  if (succeededOn.has(scene) && steps.hide.problem?.code === "checklist.problem.found") {
    steps.hide = { done: say("checklist.found-since") };
  }
  const judged = STEPS.map((name) => stepEntry(name, steps[name], waysOut(scene, steps[name])));
  return [element("ol", {}, [visionEntry(scene), ...judged])];
}

export class Checklist {
  #list = element("div", { tabindex: -1, "data-keyboard-focus": "true", "aria-live": "polite" });

  element = element("form", { class: "stealth-bridge-live stealth-bridge-checklist" }, [
    element("p", {}, [text("checklist.heading")]), this.#list,
  ]);

  #watch = new Watch("checklist", {
    order: (scene) => ({ tokens: chosenTokens().filter((token) => token.parent === scene) }),
    show: (reading) => patch(this.#list, entries(reading)),
    hooks: ["controlToken"],
  });

  /** @param {boolean} isShown  It does no work otherwise. */
  setShown(isShown) {
    this.element.hidden = !isShown;
    if (isShown) this.#watch.start();
    else this.#watch.stop();
  }
}

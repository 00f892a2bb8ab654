import { ALERTNESS } from "../../actions/local.mjs";
import { perform } from "../../actions/perform.mjs";
import { flagOf, MODULE_ID, sneakOf } from "../../core/flags.mjs";
import { element } from "../../core/html.mjs";
import { iconUrl } from "../../core/icons.mjs";
import { marksOf } from "../../core/marks.mjs";
import { isOffered } from "../../core/rule-set.mjs";
import { isEnabled } from "../../core/settings.mjs";
import { text } from "../../core/wording.mjs";

/**
 * @typedef {object} Button
 * @property {string} name  Names its label.
 * @property {string} [icon]
 * @property {boolean} pressed
 * @property {string} action
 * @property {Record<string, unknown>} [args]
 * @property {(token: TokenDoc) => boolean} suits  Which of the selected tokens it acts on.
 */

const CLASS = `${MODULE_ID}-hud`;

/**
 * @param {{object?: TokenObject | null}} hud
 * @param {HTMLElement} html
 */
export function drawHudButtons(hud, html) {
  html.querySelector(`.${CLASS}`)?.remove();
  const token = hud.object?.document;
  if (!token?.isOwner || !isEnabled()) return;
  const columns = [
    [...sneakButtons(token), ...searchButtons(token)],
    game.user.isGM && isNpc(token) ? alertnessButtons(token) : [],
  ]
    .map((buttons) => buttons.filter(({ action }) => isOffered(action)))
    .filter((buttons) => buttons.length)
    .map((buttons) => element("div", {}, buttons.map((button) => renderButton(token, button))));
  (html.querySelector(".col.left") ?? html).append(element("div", { class: CLASS }, columns));
}

/** @param {TokenDoc} [changed]  Leaves the HUD of any other token alone. */
export function refreshHud(changed) {
  const hud = canvas.tokens?.hud;
  if (hud?.rendered && (!changed || hud.object?.document === changed)) drawHudButtons(hud, hud.element);
}

/**
 * @param {TokenDoc} token
 * @returns {Button[]}
 */
function sneakButtons(token) {
  const sneak = sneakOf(token);
  const sneaks = (/** @type {TokenDoc} */ other) => sneakOf(other) !== null;
  if (!sneak) {
    return [{ name: "hide", icon: "sneaking", pressed: false, action: "hide", suits: (other) => !sneaks(other) }];
  }
  const dashing = flagOf(token, "dashing") === true;
  return [
    { name: "reveal", icon: "sneaking", pressed: true, action: "reveal", suits: sneaks },
    { name: "breath", pressed: sneak.holdingBreath === true, action: "breath", suits: sneaks },
    { name: "dash", pressed: dashing, action: "dash", args: { on: !dashing }, suits: sneaks },
    { name: "throw", pressed: false, action: "throw", suits: (other) => other === token },
  ];
}

/**
 * @param {TokenDoc} token
 * @returns {Button[]}
 */
function searchButtons(token) {
  const hasMarks = (/** @type {TokenDoc} */ other) => marksOf(other).length > 0;
  const search = { name: "search", pressed: false, action: "search", suits: () => true };
  const point = { name: "point", pressed: false, action: "point", suits: hasMarks };
  return [...(isNpc(token) ? [] : [search]), ...(hasMarks(token) ? [point] : [])];
}

/**
 * @param {TokenDoc} token
 * @returns {Button[]}
 */
function alertnessButtons(token) {
  const present = ALERTNESS.find((level) => level === flagOf(token, "alertness")) ?? "low";
  const busy = flagOf(token, "busy") === true;
  return [
    ...ALERTNESS.map((level) => (
      { name: level, pressed: level === present, action: "alert", args: { level }, suits: isNpc }
    )),
    { name: "busy", pressed: busy, action: "busy", args: { on: !busy }, suits: isNpc },
    patrolButton(token),
  ];
}

/**
 * @param {TokenDoc} token
 * @returns {Button}
 */
function patrolButton(token) {
  const patrols = (/** @type {TokenDoc} */ other) => Boolean(flagOf(other, "patrol"));
  const pressed = patrols(token), step = pressed ? "clear" : "keep";
  const suits = (/** @type {TokenDoc} */ other) => isNpc(other) && patrols(other) === pressed;
  return { name: `patrol-${step}`, icon: "patrol", pressed, action: "patrol", args: { do: step }, suits };
}

/** @param {TokenDoc} token */
function isNpc(token) {
  return !token.actor?.hasPlayerOwner;
}

/**
 * @param {TokenDoc} token
 * @param {Button} button
 */
function renderButton(token, { name, icon = name, pressed, action, args, suits }) {
  const label = text(`controls.hud.${name}`);
  const button = element("button", {
    type: "button", class: pressed ? "control-icon active" : "control-icon",
    "data-stealth-button": name, "data-tooltip": label, "aria-label": label, "aria-pressed": String(pressed),
  }, [element("img", { src: iconUrl(icon), alt: "" })]);
  button.addEventListener("click", async () => {
    const selected = canvas.tokens?.controlled.map((placeable) => placeable.document) ?? [];
    // A double click must not roll twice.
    button.disabled = true;
    await perform(action, { tokens: [...new Set([token, ...selected])].filter(suits), args });
    button.disabled = false;
  });
  return button;
}

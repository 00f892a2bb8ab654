import { flagOf, isRecord, MODULE_ID } from "../core/flags.mjs";
import { isOffered } from "../core/rule-set.mjs";
import { isEnabled } from "../core/settings.mjs";
import { findersOf } from "../core/states.mjs";
import { text } from "../core/wording.mjs";
import { iconSprite } from "./sprites.mjs";

/** @import { View } from "./view.mjs" */

const MOST_NAMES = 3;
const LONGEST_NAME = 16;

/** In grid spaces. */
const ICON_SIZE = 0.3;

/** @type {WeakMap<TokenObject, {badges: PIXI.Container, look: string}>} */
const drawn = new WeakMap();

/**
 * Draws our icons down a token's right edge, away from Foundry's own. They are its children, and vanish with it.
 * @param {TokenObject} token
 * @param {View | null} view
 */
export function drawBadges(token, view) {
  const icons = isEnabled() ? iconsOf(token.document, view) : [];
  const finders = view && game.user.isGM ? finderNames(token.document) : "";
  const look = icons.length ? [icons, finders, token.w, token.h].join() : "";
  const old = drawn.get(token);
  if (old?.look === look && old.badges.parent === token) return;
  if (old && !old.badges.destroyed) old.badges.destroy({ children: true });
  drawn.delete(token);
  if (!icons.length) return;

  const badges = new PIXI.Container();
  badges.name = `${MODULE_ID}.badges`;
  badges.eventMode = "none";
  const size = ICON_SIZE * (token.document.parent?.grid.size ?? 0);
  icons.forEach((icon, row) => badges.addChild(iconSprite(icon, size)).position.set(token.w - size, row * size));
  if (finders) badges.addChild(finderLabel(finders, size)).position.set(token.w + size / 8, 0);
  drawn.set(token, { badges: token.addChild(badges), look });
}

/**
 * @param {TokenDoc} token
 * @param {View | null} view
 */
function iconsOf(token, view) {
  const icons = [];
  if (view && (view.insider || game.user.isGM)) icons.push("sneaking");
  if (isRecord(flagOf(token, "vigilance")) && isOffered("vigilant")) icons.push("vigilant");
  if (!game.user.isGM) return icons;
  const alertness = flagOf(token, "alertness");
  if (flagOf(token, "busy") === true && isOffered("busy")) icons.push("busy");
  else if ((alertness === "high" || alertness === "careless") && isOffered("alert")) icons.push(alertness);
  return icons;
}

/** @param {TokenDoc} token */
function finderNames(token) {
  const names = findersOf(token).map(({ name }) => {
    const letters = [...name];
    return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
  });
  if (!names.length) return "";
  const more = names.length > MOST_NAMES ? [`+${names.length - MOST_NAMES}`] : [];
  return [text("drawing.foundBy"), ...names.slice(0, MOST_NAMES), ...more].join("\n");
}

/**
 * @param {string} names
 * @param {number} iconSize
 */
function finderLabel(names, iconSize) {
  const label = new PIXI.Text(names, {
    fontFamily: "Signika, sans-serif", fontSize: 32, fill: 0xffd166, stroke: 0x000000, strokeThickness: 6,
  });
  label.name = "finders";
  // Drawn large and scaled down, so that it stays sharp when the GM zooms in.
  label.scale.set(iconSize / 64);
  return label;
}

// The members of Foundry and dnd5e that the module calls or extends.

import { MODULE_ID } from "../../core/flags.mjs";
import { adapter } from "../../systems/index.mjs";
import { pf2eGroups, pf2eTokenChecks } from "./pf2e.mjs";

/** @import { Checks, Group } from "./checks.mjs" */

/**
 * @param {string} name
 * @param {() => unknown} owner
 * @param {string} members  Apart by spaces.
 * @returns {Checks}  One check for each member, so that a failure names it.
 */
function has(name, owner, members) {
  return Object.fromEntries(members.split(" ").map((member) => [`${name}.${member}`, () => member in Object(owner())]));
}

/**
 * The prototype that one of our classes extends. It is missing if another module has replaced our class.
 * @param {unknown} instance
 * @param {string} name
 * @returns {unknown}
 */
function beneath(instance, name) {
  const prototype = Object.getPrototypeOf(instance);
  if (!prototype) throw new Error(`${name} is not in use`);
  return prototype.constructor.name === name ? Object.getPrototypeOf(prototype) : beneath(prototype, name);
}

/**
 * @param {"Token" | "Region"} type
 * @returns {Checks}
 */
function placeableTabChecks(type) {
  const { sidebar } = /** @type {Stealth.PlaceableConfig} */ (CONFIG[type]);
  const tab = () => Object.create(sidebar?.applicationClass?.prototype ?? null);
  return has(`${type}Tab`, () => beneath(tab(), "StealthPlaceableTab"), "_prepareDirectoryContext collectionName");
}

/** @returns {Checks} */
function worldChecks() {
  const message = () => CONFIG.ChatMessage.documentClass.prototype;
  return {
    "Foundry 13 or 14": () => [13, 14].includes(game.release.generation),
    "module.socket": () => game.modules.get(MODULE_ID)?.socket,
    ...has("game.socket", () => game.socket, "emit on"),
    ...has("game.settings", () => game.settings, "register registerMenu get set"),
    ...has("game.keybindings", () => game.keybindings, "register"),
    ...has("Math", () => Math, "clamp"),
    ...has("game.users", () => game.users, "activeGM"),
    ...has("User", () => game.user, "targets viewedScene character active"),
    ...has("ChatMessage", () => ChatMessage, "create getSpeaker"),
    ...has("ChatMessage", message, "isContentVisible updateSource"),
    ...has("ChatMessage", () => beneath(Object.create(message()), "StealthChatMessage"),
      "visible isAuthor"),
    ...has("Actor", () => CONFIG.Actor.documentClass.prototype, "toggleStatusEffect hasPlayerOwner"),
    ...has("TokenDocument", () => CONFIG.Token.documentClass.prototype,
      "move testUserPermission actor object getSize getCenterPoint"),
    ...has("Roll", () => Roll.prototype, "toMessage"),
    ...has("DialogV2", () => foundry.applications.api.DialogV2, "confirm prompt wait"),
    ...has("foundry.applications.api", () => foundry.applications.api, "ApplicationV2"),
    ...has("foundry.utils", () => foundry.utils, "randomID deepClone"),
    ...has("ui.notifications", () => ui.notifications, "info warn error"),
    ...has("CombatTracker", () => beneath(ui.combat, "StealthCombatTracker"),
      "_prepareTrackerContext _isTokenVisible _onPanToCombatant _onPingCombatant viewed popout"),
    ...(game.release.generation >= 14 && { ...placeableTabChecks("Token"), ...placeableTabChecks("Region") }),
    "CONFIG.Token.movement.actions.displace.teleport": () => CONFIG.Token.movement.actions.displace.teleport,
    "game.i18n": () => game.i18n.localize("STEALTH.selftest.heading") !== "STEALTH.selftest.heading",
    "ui.controls.controls.tokens.tools": () => ui.controls?.controls.tokens?.tools,
    "#players": () => document.getElementById("players"),
    "Roll 2d20kh, min": async () => (await new Roll("2d20khmin20 + 1").evaluate()).total === 21,
  };
}

/** @returns {Checks} */
function canvasChecks() {
  return {
    ...has("canvas.tokens", () => canvas.tokens, "controlled placeables active hud"),
    ...has("canvas", () => canvas, "animatePan"),
    ...has("canvas.dimensions", () => canvas.dimensions, "sceneRect"),
    "canvas.controls.interactiveChildren": () => canvas.controls?.interactiveChildren,
    ...has("canvas.interface", () => beneath(canvas.interface, "StealthInterfaceGroup"), "createScrollingText"),
    ...(game.release.generation >= 14 && has("Level", () => Reflect.get(canvas, "level"), "isView isVisible")),
  };
}

/**
 * @param {TokenObject} token
 * @returns {Checks}
 */
function tokenChecks(token) {
  return {
    ...has("Token", () => beneath(token, "StealthToken"),
      "isVisible name _applyRenderFlags _refreshVisibility _refreshTarget _destroy"),
    ...has("Token", () => token, "animationContexts turnMarker targeted isTargeted setTarget isPreview center w h"),
    ...has("Token", () => token, "movementAnimationPromise control"),
    ...has("Token.RENDER_FLAGS", () => CONFIG.Token.objectClass.RENDER_FLAGS,
      "refreshState refreshVisibility refreshSize"),
    ...has("TokenRuler", () => beneath(token.ruler, "StealthTokenRuler"), "isVisible visible refresh"),
    ...has("Token", () => token, "_plannedMovement"),
  };
}

/**
 * @param {Actor} actor
 * @returns {Checks}
 */
function dnd5eChecks(actor) {
  return {
    ...has("Actor5e", () => actor, "rollSkill statuses"),
    "dnd5e AdvantageModeField.combineFields": () => (
      foundry.utils.getProperty(globalThis, "dnd5e.dataModels.fields.AdvantageModeField.combineFields")
    ),
    "dnd5e skills, abilities, movement": () => {
      const { wis, passiveBonus, stealth, speed } = adapter().sheetOf(actor) ?? {};
      return [wis, passiveBonus, stealth].every(Number.isFinite) && Number(speed) > 0;
    },
  };
}

/** @returns {Group[]} */
export function apiGroups() {
  const creature = /** @type {Actor} */ (game.actors.find(({ system }) => Reflect.get(system, "skills")?.prc));
  const lacks = creature ? undefined : "creature";
  return [
    { checks: worldChecks() },
    ...(game.system.id === "dnd5e" ? [{ checks: dnd5eChecks(creature), lacks }] : []),
    ...(game.system.id === "pf2e" ? pf2eGroups() : []),
  ];
}

/**
 * @param {TokenObject} token  On the scratch scene.
 * @returns {Group[]}
 */
export function canvasApiGroups(token) {
  const ofTheSystem = game.system.id === "pf2e" ? pf2eTokenChecks(token) : {};
  return [{ checks: { ...canvasChecks(), ...tokenChecks(token), ...ofTheSystem } }];
}

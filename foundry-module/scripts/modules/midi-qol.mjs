// Midi QOL takes over dnd5e's rolls. It throws their dice and posts their messages itself, and writes an attack and its
// targets into the card of the item's use.

import { reportError } from "../core/errors.mjs";
import { flagOf, isRecord, MODULE_ID } from "../core/flags.mjs";
import { iconUrl } from "../core/icons.mjs";
import { isPublicMode, secretMode, speakerOf } from "../core/secrecy.mjs";
import { isFound } from "../core/seen-by.mjs";
import { text } from "../core/wording.mjs";
import { isConcealed, safeViewOf } from "../drawing/guard.mjs";
import { dnd5e } from "../systems/dnd5e/index.mjs";
import { isAttack, isNpcCheck, maskedTargetLists, skillOf } from "../systems/dnd5e/messages.mjs";
import { findLateMessagesWith } from "../systems/dnd5e/sheet-rolls.mjs";
import { asDnd5e, modeNamed } from "../systems/dnd5e/sheet.mjs";
import { isForGmAlone } from "../systems/secret-rolls.mjs";
import { keepDiceFromPlayers } from "./dice-so-nice.mjs";

const ID = "midi-qol";
const NAMES = ".midi-qol-target-name, .midi-qol-playerTokenName";

/** @type {Map<string, (message: ChatMessage | undefined) => void>}  By token and skill. */
const awaited = new Map();

/**
 * Gives a roll the audience that its message would have had without Midi QOL.
 * @type {Hooks.Function<"dnd5e.postRollConfiguration">}
 */
function beforeRoll(rolls, { workflow }, _dialog, config) {
  const data = foundry.utils.expandObject(foundry.utils.deepClone(config.data ?? {}));
  const message = new CONFIG.ChatMessage.documentClass(data);
  const isPublic = isPublicMode(config.rollMode);
  const isOurSecret = rolls[0]?.options[MODULE_ID] && config.rollMode === secretMode();
  if (isOurSecret || isNpcCheck(message) || isForGmAlone(message)) {
    rolls.forEach(keepDiceFromPlayers);
    if (isPublic) config.rollMode = secretMode();
  } else if (isPublic && isAttack(message)) {
    const card = game.messages.get(workflow?.itemCardUuid?.split(".").at(-1) ?? "");
    if (card && flagOf(card, "secret") === true && card.whisper.length && speakerOf(card) === speakerOf(message)) {
      card.update({ whisper: [], blind: false }).catch(reportError);
    }
  }
}

/**
 * Optional bonuses come between the roll and its message.
 * @type {import("../systems/dnd5e/sheet-rolls.mjs").Finder}
 */
function lateMessage(config, token, skill) {
  return new Promise((resolve) => {
    const key = `${token.uuid} ${skill}`;
    awaited.set(key, resolve);
    // While the system rolls, `create` is always false. Straight afterwards it is again what the caller asked for.
    setTimeout(() => {
      if (config.create !== false) return;
      awaited.delete(key);
      resolve(undefined);
    });
  });
}

/** @param {ChatMessage} message */
function noteMessage(message) {
  if (!awaited.size || !message.isAuthor || !message.rolls.length) return;
  const key = `${speakerOf(message)?.uuid} ${skillOf(message)}`;
  awaited.get(key)?.(message);
  awaited.delete(key);
}

/**
 * @param {Element} row
 * @param {SceneDoc | null | undefined} scene
 */
function tokenIn(row, scene) {
  const ids = [row, ...row.querySelectorAll("[id], [data-id], [data-uuid]")].flatMap((each) => [
    each.id, each.getAttribute("data-id"), ...each.getAttribute("data-uuid")?.split(".") ?? [],
  ]);
  return ids.map((id) => scene?.tokens.get(id ?? "")).find(Boolean);
}

/**
 * The rows of hits and saves. A template also catches those of whom this player knows nothing.
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
function maskRows(message, html) {
  if (game.user.isGM) return;
  const scene = game.scenes.get(message.speaker.scene ?? "") ?? canvas.scene;
  const rows = [...html.querySelectorAll(NAMES)].flatMap((name) => (
    name.closest("li:not(.chat-message), .midi-qol-flex-container") ?? []
  ));
  for (const row of new Set(rows)) {
    const token = tokenIn(row, scene);
    if (!token || !isConcealed(token)) continue;
    if (!isFound(safeViewOf(token)?.state ?? null)) row.remove();
    for (const name of row.querySelectorAll(`${NAMES}, .midi-qol-gmTokenName`)) {
      if (!name.querySelector(NAMES)) name.replaceChildren(...name.querySelectorAll("i"), text("drawing.someone"));
    }
    for (const image of row.querySelectorAll("img")) Object.assign(image, { src: iconUrl("someone"), alt: "" });
  }
}

/**
 * Whether a flag gives it on every Perception check. One that holds a condition is left out.
 * @param {Actor} actor
 * @param {"advantage" | "disadvantage"} mode
 */
function isGiven(actor, mode) {
  const ability = asDnd5e(actor).system.skills?.prc?.ability ?? "wis";
  const paths = ["all", "skill.all", "skill.prc", "ability.all", "ability.check.all", `ability.check.${ability}`];
  const values = paths.map((path) => String(foundry.utils.getProperty(actor.flags, `${ID}.${mode}.${path}`)));
  return values.includes("true") || values.includes("1");
}

function countAdvantageFlags() {
  const { sheetOf } = dnd5e;
  dnd5e.sheetOf = (actor) => {
    const sheet = sheetOf(actor);
    if (!sheet || !(ID in actor.flags)) return sheet;
    /** @param {"advantage" | "disadvantage"} mode */
    const has = (mode) => Number(sheet.perceptionMode === mode || isGiven(actor, mode));
    return { ...sheet, perceptionMode: modeNamed(has("advantage") - has("disadvantage")) };
  };
}

/** @type {import("./index.mjs").OtherModule} */
export const midiQol = {
  id: ID,

  listen() {
    findLateMessagesWith(lateMessage);
    countAdvantageFlags();
    Hooks.on("dnd5e.postRollConfiguration", beforeRoll);
    Hooks.on("createChatMessage", noteMessage);
    Hooks.on("preUpdateChatMessage", (_message, changes) => {
      foundry.utils.mergeObject(changes, maskedTargetLists(changes));
    });
    Hooks.on("renderChatMessageHTML", maskRows);
  },

  canLeak(setting) {
    const settings = setting("ConfigSettings");
    return isRecord(settings) && String(settings.playerDamageCard).startsWith("npc");
  },
};

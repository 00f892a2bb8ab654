// Cards are whispers that hold their lines as data, so that each reader gets them in their own language.

import { MODULE_ID } from "./flags.mjs";
import { gmIds } from "./socket.mjs";
import { currentScene } from "./tokens.mjs";
import { escapeText, text, word } from "./wording.mjs";

export const CARD_VERSION = 1;

/**
 * The part of a chat message that holds a card.
 * @param {Stealth.Card} card
 * @returns {object}
 */
export function cardData({ lines, buttons = [], table = null, scene = currentScene()?.id, key }) {
  // What is left to read once the module is gone.
  const paragraphs = [...lines.map(word), ...(table ?? []).map((row) => row.map(word).join(" | "))];
  return {
    content: paragraphs.map((paragraph) => `<p>${escapeText(paragraph)}</p>`).join(""),
    flags: { [MODULE_ID]: { card: { v: CARD_VERSION, scene, lines, buttons, table, ...(key && { key }) } } },
  };
}

/**
 * @param {string[]} userIds  With none, nothing is sent: Foundry would take an empty list to mean everybody.
 * @param {Stealth.Card} card
 * @returns {Promise<boolean>}  Whether it was posted. Another module can veto it.
 */
export async function whisperTo(userIds, card) {
  if (!userIds.length) return false;
  const message = await ChatMessage.create(/** @type {object} */ ({
    ...cardData(card), speaker: { alias: text("module.speaker") }, whisper: userIds,
  }));
  return Boolean(message);
}

/** @param {Stealth.Card} card */
export function whisperToSelf(card) {
  return whisperTo([game.user.id], card);
}

/** @param {Stealth.Card} card */
export function whisperToGms(card) {
  return whisperTo(gmIds(), card);
}

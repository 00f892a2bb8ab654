// Cards are whispers that hold their lines as data, so that each reader gets them in their own language.

import { MODULE_ID } from "./flags.mjs";
import { gmIds } from "./socket.mjs";
import { currentScene } from "./tokens.mjs";
import { escapeText, text, word } from "./wording.mjs";

/** @import { Line, Wordable } from "./wording.mjs" */

/**
 * @typedef {{label: Line, action: string, tokens?: string[], args?: Record<string, any>}} Button
 *
 * @typedef {object} Card
 * @property {Line[]} lines
 * @property {Button[]} [buttons]
 * @property {Wordable[][] | null} [table]  The first row is the header.
 * @property {string | null} [scene]  Where its buttons act: by default, the scene on this screen.
 */

export const CARD_VERSION = 1;

/**
 * @param {string[]} userIds  With none, nothing is sent: Foundry would take an empty list to mean everybody.
 * @param {Card} card
 */
export async function whisperTo(userIds, { lines, buttons = [], table = null, scene = currentScene()?.id }) {
  if (!userIds.length) return;
  // What is left to read once the module is gone.
  const paragraphs = [...lines.map(word), ...(table ?? []).map((row) => row.map(word).join(" | "))];
  await ChatMessage.create(/** @type {any} */ ({
    content: paragraphs.map((paragraph) => `<p>${escapeText(paragraph)}</p>`).join(""),
    speaker: { alias: text("module.speaker") },
    whisper: userIds,
    flags: { [MODULE_ID]: { card: { v: CARD_VERSION, scene, lines, buttons, table } } },
  }));
}

/** @param {Card} card */
export function whisperToSelf(card) {
  return whisperTo([game.user.id], card);
}

/** @param {Card} card */
export function whisperToGms(card) {
  return whisperTo(gmIds(), card);
}

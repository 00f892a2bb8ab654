// Stealth and Perception that are rolled from the sheet, or by another module.

import { whisperToSelf } from "../../core/cards.mjs";
import { say } from "../../core/wording.mjs";
import { modeNamed } from "./sheet.mjs";

/** @import { Perform } from "../index.mjs" */

/**
 * @typedef {(config: Dnd5e.MessageConfig, token: TokenDoc, skill: string) => Promise<ChatMessage | undefined>} Finder
 */

/** @type {WeakMap<Dnd5e.D20Roll, Dnd5e.MessageConfig>} */
const messageConfigs = new WeakMap();

/** @type {Finder | undefined} */
let findLateMessage;

/** @param {Finder} finder  For a module that posts a roll's message itself, after the system has finished. */
export function findLateMessagesWith(finder) {
  findLateMessage = finder;
}

/** @type {Hooks.Function<"dnd5e.postSkillRollConfiguration">} */
export function noteMessageConfig([roll], _config, _dialog, message) {
  if (roll) messageConfigs.set(roll, message);
}

/**
 * Nothing tells a Hide from any other Stealth check, so the roller is asked.
 * @param {TokenDoc} token
 * @param {{result: number, mode?: string, sheet: true}} args
 * @param {boolean} blind
 */
function offerToHide({ id, name, parent }, args, blind) {
  const { result } = args;
  const [question, label] = blind
    ? [say("module.sheetRoll.askBlind", { name }), say("module.sheetRoll.hideBlind")]
    : [say("module.sheetRoll.ask", { name, result }), say("module.sheetRoll.hide", { result })];
  const button = { label, action: "hide", tokens: [id], args: { ...args, ...(blind && { blind }) } };
  return whisperToSelf({ scene: parent?.id, lines: [question], buttons: [button] });
}

/**
 * @param {TokenDoc} token
 * @param {string} skill
 * @param {Dnd5e.D20Roll} roll
 * @param {Perform} perform
 */
export async function readSheetRoll(token, skill, roll, perform) {
  if (skill !== "ste" && skill !== "prc") return;
  const config = messageConfigs.get(roll);
  const message = config && (config.document ?? await findLateMessage?.(config, token, skill));
  const result = message?.rolls[0]?.total ?? roll.total;
  // Whoever asked for a roll with no message may be keeping it from the player.
  const blind = !game.user.isGM && !message?.isContentVisible;
  const mode = modeNamed(roll.options.advantageMode);
  if (skill === "prc") await perform("search", { tokens: [token], args: { result, mode } });
  else await offerToHide(token, { result, mode, sheet: true }, blind);
}

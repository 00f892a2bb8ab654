// Recognises `/stealth` in the chat box.

import { reportError } from "../../core/errors.mjs";
import { notify, say } from "../../core/wording.mjs";
import { commandNamed, showHelp } from "./commands.mjs";

const NAME = "stealth";
const NAME_ON_RUSSIAN_KEYS = "ыеуфдер";

/**
 * v14's chat box sends HTML, where v13's sends what was typed.
 * @param {string} message
 */
function plainText(message) {
  if (!/^\s*<\w/.test(message)) return message;
  const spaced = message.replace(/<br\b|<\/p>/gi, " $&");
  return new DOMParser().parseFromString(spaced, "text/html").body.textContent ?? "";
}

/**
 * Whether some slips (a wrong, missing or extra letter, or two swapped) turn one word into the other.
 * @param {string} a
 * @param {string} b
 * @param {number} slips
 * @returns {boolean}
 */
function isNear(a, b, slips) {
  if (a === b) return true;
  if (a[0] === b[0]) return isNear(a.slice(1), b.slice(1), slips);
  const skips = [[1, 1], [1, 0], [0, 1], ...(a[0] === b[1] && a[1] === b[0] ? [[2, 2]] : [])];
  return slips > 0 && skips.some(([inA, inB]) => isNear(a.slice(inA), b.slice(inB), slips - 1));
}

/**
 * Two slips could be another module's command, such as `/health`, so there the next word must be ours too.
 * @param {string} prefix
 * @param {string} name
 * @param {string} command
 */
function isMistyped(prefix, name, command) {
  const isOurs = commandNamed(command) !== undefined;
  if (name === NAME_ON_RUSSIAN_KEYS) return true;
  if (prefix !== "/") return isOurs && isNear(name, NAME, 1);
  return name.startsWith(NAME) || isNear(name, NAME, isOurs ? 2 : 1);
}

/**
 * @param {string} name
 * @param {string} rest
 */
async function run(name, rest) {
  const command = commandNamed(name);
  if (!command) return showHelp(say("module.chat.unknown", { command: name }));
  if (command.gm && !game.user.isGM) return notify("warn", "module.refused.gmOnly");
  const obey = command.read(rest);
  return obey ? obey() : showHelp(say("module.chat.misused"), name);
}

/**
 * For the `chatMessage` hook.
 * @param {unknown} _log
 * @param {string} message
 * @returns {boolean}  False keeps the message out of the chat.
 */
export function onChatMessage(_log, message) {
  const match = /^([/\\.]+)\s*(\S+)\s*(\S*)\s*(.*)$/s.exec(plainText(message).trim());
  if (!match) return true;
  const [prefix, name, command] = match.slice(1, 4).map((part) => part.toLowerCase());
  if (prefix === "/" && name === NAME) run(command || "help", match[4]).catch(reportError);
  else if (isMistyped(prefix, name, command)) showHelp(say("module.chat.mistyped")).catch(reportError);
  else return true;
  return false;
}

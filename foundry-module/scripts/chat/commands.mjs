// The chat commands. Each needs a row here and a `module.help.<name>` line in the language files.

import { ALERTNESS, STATES } from "../actions/local.mjs";
import { perform } from "../actions/perform.mjs";
import { isOffered, offer } from "../actions/rule-sets.mjs";
import { actionNamed } from "../actions/table.mjs";
import { whisperToSelf } from "../cards/index.mjs";
import { runSelftest } from "../selftest/index.mjs";
import { chosenTokens, currentScene, playersOf, targetedTokens } from "../tokens.mjs";
import { say } from "../wording.mjs";
import { pair, showStatus, switchOff, switchOn } from "./housekeeping.mjs";

/** @import { Line } from "../wording.mjs" */

/**
 * @typedef {(words: string[], typed: string) => Record<string, any> | null} Reader  Turns what follows a command's
 *   name, as lower-case words and as typed, into arguments. Null if it makes no sense.
 *
 * @typedef {object} Command
 * @property {boolean} [gm]
 * @property {string} [usage]
 * @property {string} [gmUsage]  Where the GM may say more.
 * @property {Reader} read
 * @property {(args: any) => unknown} run
 */

/** @type {Record<string, string>} */
const SKILLS = { persuasion: "persuasion", deception: "deception", animal: "animal-handling" };

/**
 * Reads optional words, in any order.
 * @param {Record<string, object>} meanings
 * @returns {Reader}
 */
function anyOf(meanings) {
  return (words) => (words.every((word) => Object.hasOwn(meanings, word))
    ? Object.assign({}, ...words.map((word) => meanings[word]))
    : null);
}

/**
 * Reads exactly one word.
 * @param {string} key
 * @param {string[]} choices
 * @returns {{usage: string, read: Reader}}
 */
function oneOf(key, choices) {
  return {
    usage: choices.join("|"),
    read: (words) => (words.length === 1 && choices.includes(words[0]) ? { [key]: words[0] } : null),
  };
}

const NOTHING = anyOf({});
const SWITCH = { usage: "[on|off]", read: anyOf({ on: { on: true }, off: { on: false } }) };
const HIDING = { 8: { cover: 8 }, 12: { cover: 12 }, 16: { cover: 16 }, from: { from: "ask" } };

/** @type {Reader} */
function readCheck([skill, dc, ...more]) {
  if (!Object.hasOwn(SKILLS, skill) || more.length || !/^\d{0,2}$/.test(dc ?? "")) return null;
  return { skill: SKILLS[skill], ...(dc && { dc: Number(dc) }) };
}

/** @type {Reader} */
function readPairing(_words, typed) {
  const [code, address, ...more] = typed.split(/\s+/);
  return code && !more.length ? { code, address } : null;
}

/** @type {Reader} */
function readFeet([feet, ...more]) {
  return more.length || !/^([1-9]\d{0,2})?$/.test(feet ?? "") ? null : { ...(feet && { feet: Number(feet) }) };
}

/**
 * @param {string} action
 * @param {Record<string, any>} args  With `party`, it acts for every friendly token that a player owns.
 */
function performChosen(action, { party, ...args }) {
  const isOfParty = (/** @type {TokenDocument} */ token) => (
    token.isOwner && playersOf(token).length > 0 && token.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY
  );
  const tokens = party ? currentScene()?.tokens.filter(isOfParty) : chosenTokens();
  return perform(action, { tokens, targets: targetedTokens(), args });
}

/** @type {Record<string, Partial<Command>>}  With no `run`, a command performs the action of its name. */
const ROWS = {
  hide: {
    usage: "[still] [from]", gmUsage: "[8|12|16] [still] [from]",
    read: anyOf({ ...HIDING, still: { still: true }, party: { party: true } }),
  },
  blend: { usage: "[from]", gmUsage: "[8|12|16] [from]", read: anyOf(HIDING) },
  reveal: {},
  breath: {},
  dash: SWITCH,
  object: {},
  reroll: {},
  search: {},
  sneak: {},
  seek: { gmUsage: "[FEET]", read: readFeet, run: (args) => performChosen("search", args) },
  cover: {},
  speak: {},
  perception: SWITCH,
  point: {},
  vigilant: {
    usage: "FOCUS|off", read: (_words, typed) => (typed ? { focus: /^off$/i.test(typed) ? "" : typed } : null),
  },
  why: {},
  recheck: {},
  alert: oneOf("level", ALERTNESS),
  busy: SWITCH,
  alarm: {},
  standdown: {},
  pin: oneOf("state", [...STATES, "off"]),
  check: { usage: `${Object.keys(SKILLS).join("|")} [DC]`, read: readCheck },
  restore: {},
  undo: {},
  status: { run: showStatus },
  pair: { gm: true, usage: "CODE [URL]", read: readPairing, run: pair },
  off: { gm: true, run: switchOff },
  on: { gm: true, run: switchOn },
  selftest: { gm: true, run: () => runSelftest() },
  help: { read: () => ({}), run: () => showHelp() },
};

/** @type {Record<string, Command>} */
export const COMMANDS = {};

/**
 * For a feature that keeps its commands with its own code. Call it at `init`.
 * @param {string} name
 * @param {Partial<Command>} row
 */
export function addCommand(name, row) {
  COMMANDS[name] = {
    gm: actionNamed(name).gm,
    read: NOTHING,
    run: (args) => performChosen(name, args),
    ...row,
  };
}

for (const [name, row] of Object.entries(ROWS)) addCommand(name, row);

/**
 * Whispers those of the commands that this user may give under the world's rule set.
 * @param {Line} [heading]
 * @param {string[]} [names]
 */
export function showHelp(heading = say("module.chat.help"), names = Object.keys(COMMANDS)) {
  const { isGM } = game.user;
  const { reworded = {} } = offer();
  const lines = names.filter((name) => isOffered(name) && (isGM || !COMMANDS[name].gm)).map((name) => {
    const { usage = "", gmUsage = usage, help = `module.help.${name}` } = { ...COMMANDS[name], ...reworded[name] };
    const command = `/stealth ${name} ${isGM ? gmUsage : usage}`.trim();
    return say("module.chat.entry", { command, effect: say(help) });
  });
  return whisperToSelf({ lines: [heading, ...lines] });
}

// The chat commands: the catalogue's, which perform actions, and the module's own.

import { perform } from "../../actions/perform.mjs";
import { actionNamed } from "../../actions/refusals.mjs";
import { whisperToSelf } from "../../core/cards.mjs";
import { entryOf, inAnyRuleSet, ruleSet } from "../../core/rule-set.mjs";
import { chosenTokens, currentScene, playersOf, targetedTokens } from "../../core/tokens.mjs";
import { say } from "../../core/wording.mjs";
import { toggleMap } from "../map/index.mjs";
import { openPanel } from "../panel/index.mjs";
import { runSelftest } from "../selftest/index.mjs";
import { openSetup } from "../setup/index.mjs";
import { saveReport } from "../setup/report.mjs";
import { readArguments } from "./grammar.mjs";
import { pair, showStatus, switchOff, switchOn } from "./housekeeping.mjs";

/**
 * @typedef {object} Command
 * @property {boolean} gm
 * @property {string} help  A key of the language files.
 * @property {string} usage  For this user.
 * @property {(typed: string) => (() => unknown) | null} read  From what follows its name, what to do. Null if that
 *   makes no sense.
 */

/**
 * @param {() => unknown} run
 * @returns {Command["read"]}
 */
function withNoWords(run) {
  return (typed) => (typed ? null : run);
}

/** @type {Command["read"]} */
function readPairing(typed) {
  const [code, address, ...more] = typed.split(/\s+/);
  return code && !more.length ? () => pair({ code, address }) : null;
}

/** @type {Record<string, Pick<Command, "read"> & Partial<Command>>}  Each needs a `module.help.<name>` phrase. */
const OWN_COMMANDS = {
  status: { read: withNoWords(showStatus) },
  pair: { gm: true, usage: "CODE [URL]", read: readPairing },
  off: { gm: true, read: withNoWords(switchOff) },
  on: { gm: true, read: withNoWords(switchOn) },
  selftest: { gm: true, read: withNoWords(runSelftest) },
  help: { read: () => showHelp },
  map: { read: withNoWords(toggleMap) },
  panel: { gm: true, read: withNoWords(openPanel) },
  setup: { gm: true, read: withNoWords(openSetup) },
  report: { gm: true, read: withNoWords(saveReport) },
};

/**
 * @param {string} action
 * @param {Record<string, unknown>} args  With `party`, it acts for every friendly token that a player owns.
 */
function performChosen(action, { party, ...args }) {
  const isOfParty = (/** @type {TokenDoc} */ token) => (
    token.isOwner && playersOf(token).length > 0 && token.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY
  );
  const tokens = party ? currentScene()?.tokens.filter(isOfParty) : chosenTokens();
  return perform(action, { tokens, targets: targetedTokens(), args });
}

/**
 * Another rule set's command is understood too: its action may exist here, or else the refusal names the rules.
 * @param {string} name
 * @returns {Command | undefined}
 */
export function commandNamed(name) {
  const own = entryOf(OWN_COMMANDS, name);
  if (own) return { gm: false, help: `module.help.${name}`, usage: "", ...own };
  const declared = inAnyRuleSet(({ commands }) => entryOf(commands, name));
  if (!declared) return undefined;
  const { action, help, usage, gmUsage, grammar } = declared;
  return {
    gm: actionNamed(action).gm, help, usage: game.user.isGM ? gmUsage : usage,
    read(typed) {
      const args = readArguments(grammar, typed);
      return args && (() => performChosen(action, args));
    },
  };
}

/**
 * Whispers the commands that this user may give under the world's rule set.
 * @param {Stealth.Line} [heading]
 * @param {string} [only]  The name of the one command to list.
 */
export function showHelp(heading = say("module.chat.help"), only) {
  const names = Object.keys({ ...ruleSet().commands, ...OWN_COMMANDS }).filter((name) => name === (only ?? name));
  const lines = names.flatMap((name) => {
    const command = commandNamed(name);
    if (!command || (command.gm && !game.user.isGM)) return [];
    return say("module.chat.entry", { command: `/stealth ${name} ${command.usage}`.trim(), effect: say(command.help) });
  });
  return whisperToSelf({ lines: [heading, ...lines] });
}

/** Does an action at the sample table. Menus and cards' buttons all come through here. */

import { showNoise } from "./noise.mjs";
import { pickPlace } from "./picking.mjs";
import { post, refuse } from "./sample-cards.mjs";
import { addDeed, makeRolls } from "./sample-dice.mjs";
import { changeTokens } from "./sample-edits.mjs";
import { command, find, flagsOf, sample, setFlags, touch } from "./sample-link.mjs";
import { isOffered, ruleSet } from "./sample-rules.mjs";
import { state } from "./state.mjs";
import { line } from "./words.mjs";

/**
 * The actions that only set flags, which the service leaves to the table. Each gives the code that confirms it.
 * @type {Record<string, (token: Data, args: Data) => string>}
 */
const LOCAL_ACTIONS = {
  reveal(token) {
    setFlags(token, { sneak: null });
    return "module.done.reveal";
  },
  busy: (token, { on }) => toggle(token, "busy", on),
  dash: (token, { on }) => toggle(token, "dashing", on),
  perception(token, { on = flagsOf(token).sneak?.perception !== true }) {
    const { sneak } = flagsOf(token);
    if (!sneak) return "module.refused.notSneaking";
    setFlags(token, { sneak: { ...sneak, perception: on } });
    return `pf2e.done.${on ? "perception" : "stealth"}`;
  },
};

/**
 * @param {string} action
 * @param {string[]} ids Of its tokens.
 * @param {Data} args
 * @returns {Promise<boolean>} Whether it was done. If not, a card says why, unless the GM has called it off.
 */
export async function perform(action, ids = [], args = {}) {
  const tokens = ids.flatMap((id) => find("token", id) ?? []);
  if (ids.length && !tokens.length) return refuse({ code: "module.refused.gone", args: {} });
  touch("played");
  if (Object.hasOwn(LOCAL_ACTIONS, action) && isOffered(action)) {
    const [code] = tokens.map((token) => LOCAL_ACTIONS[action](token, args));
    post({ lines: [{ code, args: { names: tokens.map(({ name }) => String(name ?? "")) } }] });
    changeTokens(tokens);
    return true;
  }
  if (ruleSet().browser.placeActions.includes(action) && !args.to && !args.at) {
    const to = await pickPlace({ code: `noise.pick.${action}`, args: {} });
    return to !== null && perform(action, ids, { ...args, to, level: state.scene?.level });
  }
  const { scene } = sample;
  const answer = await command(action, tokens.map(({ _id }) => _id), args);
  if (scene !== sample.scene) return false;
  if (!answer) return refuse(line("play.unanswered"));
  const { ok, lines, buttons, table, rolls, data } = answer;
  if (lines.length || buttons.length || table?.length) post({ lines, buttons, table, isRefusal: !ok });
  if (data?.spaces && data.at) showNoise(data);
  makeRolls(rolls);
  return ok;
}

/**
 * Notes what a game system would report, such as an attack.
 * @param {string} id
 * @param {Data} deed
 */
export function doDeed(id, deed) {
  const token = find("token", id);
  if (!token) return;
  touch("played");
  post({ lines: [line(`deed.${deed.kind}`, { name: String(token.name ?? "") })] });
  addDeed(token, { ...deed, sneak: flagsOf(token).sneak?.id ?? null });
  changeTokens([token]);
}

/**
 * @param {Data} token
 * @param {string} key
 */
function toggle(token, key, isOn = flagsOf(token)[key] !== true) {
  setFlags(token, { [key]: isOn || null });
  return `module.done.${key}.${isOn ? "on" : "off"}`;
}

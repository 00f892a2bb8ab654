/** Rolls what the rules ask for: a d20 and the numbers of the token's `stats`. docs/developers/protocol.md has more. */

import { modifierOf } from "./modifiers.mjs";
import { post } from "./sample-cards.mjs";
import { changeTokens } from "./sample-edits.mjs";
import { find, flagsOf, newId, setFlags } from "./sample-link.mjs";
import { ruleSet } from "./sample-rules.mjs";
import { line } from "./words.mjs";

/** @typedef {{total?: number, die?: number, told?: Line}} Result */

const d20 = () => 1 + Math.floor(Math.random() * 20);

/**
 * Makes the rolls, and reports them all at once, so that they make one card.
 * @param {Data[]} rolls
 */
export function makeRolls(rolls) {
  const made = rolls.flatMap((roll) => {
    const token = find("token", roll.token);
    if (!token) return [];
    const result = resultOf(token, roll);
    store(token, roll, result);
    return [{ token, ...result }];
  });
  const lines = made.flatMap(({ told }) => told ?? []);
  if (lines.length) post({ lines });
  changeTokens([...new Set(made.map(({ token }) => token))]);
}

/**
 * @param {Data} token
 * @param {Data} deed One with an `id` is stored under it.
 */
export function addDeed(token, { id = newId(), ...deed }) {
  setFlags(token, { deeds: { ...flagsOf(token).deeds, [id]: { ...deed, time: Date.now() } } });
}

/**
 * What a token rolls for initiative. In 5e that is Dexterity, which `stats` does not hold, so a bare d20.
 * @param {Data} token
 */
function initiativeStatistic(token) {
  const [{ sneak }, { sneakingInitiative }] = [flagsOf(token), ruleSet().browser];
  if (!sneakingInitiative) return "flat";
  return sneak && sneak.perception !== true ? sneakingInitiative : "perception";
}

/**
 * @param {Data} token
 * @param {Data} roll
 * @returns {Result}
 */
function resultOf(token, { check: asked, total: given, mode, bonus = 0, atLeast = -Infinity, atMost = Infinity }) {
  const capped = (/** @type {number} */ total) => Math.max(Math.min(total, atMost), atLeast);
  if (!asked) return typeof given === "number" ? { total: capped(given) } : {};
  const check = asked === "initiative" ? initiativeStatistic(token) : asked;
  const stats = statsOf(token);
  const { modes, minimumDie = 1, minimumTotal = -Infinity } = check === "perception" ? hintsOf(token) : { modes: [] };
  const all = [mode, ...modes, check === "perception" && stats.perceptionMode];
  const edge = Number(all.includes("advantage")) - Number(all.includes("disadvantage"));
  const dice = edge ? [d20(), d20()] : [d20()];
  const die = Math.max((edge > 0 ? Math.max : Math.min)(...dice), minimumDie);
  const modifier = modifierOf(stats, check) + bonus;
  const total = capped(Math.max(die + modifier, minimumTotal));
  const told = line(total === die + modifier ? "dice.rolled" : "dice.bounded", {
    name: String(token.name ?? ""),
    check: asked === "initiative" ? line(`dice.initiative-${check}`) : { code: `module.check.${check}`, args: {} },
    total,
    dice: line(edge > 0 ? "dice.higher" : edge < 0 ? "dice.lower" : "dice.one", { dice }),
    sum: `${die} ${modifier < 0 ? "−" : "+"} ${Math.abs(modifier)}`,
  });
  return { total, die, told };
}

/**
 * A token may hold the numbers of both games, and only those of the one in play count.
 * @param {Data} token
 * @returns {Data}
 */
function statsOf(token) {
  const { perceptionDc = 10, perceptionMode, ...stats } = { ...token.sheet, ...flagsOf(token).stats };
  return { ...stats, ...ruleSet().browser.defaultFor.includes("pf2e") ? { perceptionDc } : { perceptionMode } };
}

/**
 * What the rules have written ahead for its Perception rolls.
 * @param {Data} token
 * @returns {{modes: string[], minimumDie?: number, minimumTotal?: number}}
 */
function hintsOf(token) {
  const { hints, vigilance } = flagsOf(token);
  const vigilant = vigilance ? hints?.perception : null;
  return { ...vigilant, modes: [vigilant?.mode, ...hints?.always?.perception ?? []] };
}

/**
 * @param {Data} token
 * @param {Data} roll
 * @param {Result} result
 */
function store(token, { check, sneak, deed }, { total, die }) {
  if (check === "initiative") setFlags(token, { initiative: { statistic: initiativeStatistic(token), total, die } });
  if (sneak) setFlags(token, { sneak: { ...sneak, id: newId(), result: total } });
  if (deed) addDeed(token, { ...deed, total, die });
}

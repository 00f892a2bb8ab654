import { dnd5e } from "./dnd5e.mjs";
import { generic } from "./generic.mjs";

/**
 * @typedef {object} Check
 * @property {string} check  `stealth`, `perception`, `persuasion`, `deception` or `animal-handling`.
 * @property {(string | undefined)[]} modes  Sources of `advantage` and `disadvantage`, besides the sheet.
 * @property {number} [minimumDie]
 * @property {number} [minimumTotal]
 * @property {boolean} secret  It makes no chat message.
 *
 * @typedef {object} Adapter  All that the module knows of one game system.
 * @property {string} rules  The rule set that it plays by default.
 * @property {(actor: any) => Record<string, unknown> | undefined} sheetOf  In the shape of the `stats` flag.
 * @property {(token: TokenDocument, check: Check) => Promise<{total: number, die?: number} | null>} roll  Null if the
 *   roll was cancelled.
 * @property {(message: ChatMessage) => boolean} [isAttack]  Whether a roll's message gives a sneak away in any case.
 * @property {() => void} [listen]  Starts watching the system's own rolls.
 */

/** @returns {Adapter} */
export function adapter() {
  return game.system.id === "dnd5e" ? dnd5e : generic;
}

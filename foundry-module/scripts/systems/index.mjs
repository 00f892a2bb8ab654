import { dnd5e } from "./dnd5e/index.mjs";
import { generic } from "./generic.mjs";
import { pf2e } from "./pf2e/index.mjs";

/**
 * @typedef {object} Check
 * @property {string} check  `stealth`, `perception`, `persuasion`, `deception`, `animal-handling` or `flat`.
 * @property {string} [purpose]  `initiative`, or the kind of deed that it is for.
 * @property {string} [variant]  Of the action that it is for.
 * @property {(string | undefined)[]} modes  Sources of `advantage` and `disadvantage`, besides the sheet.
 * @property {number} [bonus]  Besides the sheet's.
 * @property {number} [minimumDie]
 * @property {number} [minimumTotal]
 * @property {boolean} secret  It makes no chat message.
 *
 * @typedef {(action: string, order: {tokens: TokenDoc[], args: Record<string, unknown>}) => unknown} Perform
 *
 * @typedef {{total: number, die?: number, circumstance?: number}} Result
 *
 * @typedef {object} Adapter  All that the module knows of one game system.
 * @property {(actor: Actor) => Stealth.Sheet | undefined} sheetOf
 * @property {(token: TokenDoc, check: Check) => Promise<Result | null>} roll  Null if the roll was cancelled.
 * @property {(message: ChatMessage) => boolean} [isAttack]  Whether a roll's message is an attack.
 * @property {(message: ChatMessage) => boolean} [startsSneak]  Whether its roll is about to make its speaker sneak.
 * @property {(token: TokenDoc) => string} initiativeStatistic  What it rolls for initiative.
 * @property {(token: TokenDoc) => object} [preparedToken]  Fields that the system derives, over the stored ones.
 * @property {(scene: SceneDoc) => object} [preparedScene]  The same for a scene.
 * @property {(token: TokenDoc, combatants: TokenDoc[]) => TokenDoc | undefined} [masterOf]  For a token that the
 *   system keeps out of the tracker: the combatant whose turn it shares.
 * @property {(token: TokenDoc) => object} [combatantFlags]  For a row that is added with a roll already made.
 * @property {string} sleepStatus  The id of the status that a sleeper has.
 * @property {(perform: Perform) => void} listen  Starts watching the system's own rolls.
 */

/** @returns {Adapter} */
export function adapter() {
  return /** @type {Record<string, Adapter>} */ ({ dnd5e, pf2e })[game.system.id] ?? generic;
}

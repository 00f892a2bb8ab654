import { say } from "../core/wording.mjs";

/**
 * @typedef {object} Order  Whom an action is for, and how.
 * @property {SceneDoc} scene
 * @property {TokenDoc[]} tokens
 * @property {TokenDoc[]} targets
 * @property {Record<string, unknown>} args
 */

const MOST_NAMES = 3;

/**
 * @param {TokenDoc[]} tokens
 * @returns {Stealth.Wordable}
 */
export function namesOf(tokens) {
  return tokens.length > MOST_NAMES ? say("module.tokens", { count: tokens.length }) : tokens.map(({ name }) => name);
}

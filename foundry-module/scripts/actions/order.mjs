import { say } from "../core/wording.mjs";

/** @import { Wordable } from "../core/wording.mjs" */

/**
 * @typedef {object} Order  Whom an action is for, and how.
 * @property {Scene} scene
 * @property {TokenDocument[]} tokens
 * @property {TokenDocument[]} targets
 * @property {Record<string, any>} args
 */

const MOST_NAMES = 3;

/**
 * @param {TokenDocument[]} tokens
 * @returns {Wordable}
 */
export function namesOf(tokens) {
  return tokens.length > MOST_NAMES ? say("module.tokens", { count: tokens.length }) : tokens.map(({ name }) => name);
}

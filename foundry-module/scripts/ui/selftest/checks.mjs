// Runs checks, and words their results. A check's name is the API's own, so it needs no translation.

import { askService } from "../../actions/relay.mjs";
import { MODULE_ID } from "../../core/flags.mjs";
import { say } from "../../core/wording.mjs";

/**
 * @typedef {Record<string, () => unknown>} Checks  Each answers with something truthy if all is well.
 * @typedef {{checks: Checks, lacks?: string | false}} Group  `lacks` names what this world would need to run them.
 */

const PATIENCE_MS = 20_000;
const POLL_MS = 20;

/** A reason to skip a comparison. */
export class Skip extends Error {
  /** @param {Stealth.Line} line */
  constructor(line) {
    super(line.code);
    this.line = line;
  }
}

/**
 * An error's own words may name a token, a user or an address, so they go only to the console.
 * @param {unknown} error
 */
export function kindOf(error) {
  console.warn(`${MODULE_ID} |`, error);
  return error instanceof Error ? error.name : "Error";
}

/**
 * @template T
 * @param {T | Promise<T>} work
 * @returns {Promise<T>}
 */
export function inTime(work, milliseconds = PATIENCE_MS) {
  const deadline = AbortSignal.timeout(milliseconds);
  return new Promise((resolve, reject) => {
    deadline.addEventListener("abort", () => reject(deadline.reason));
    Promise.resolve(work).then(resolve, reject);
  });
}

/**
 * @param {() => unknown} condition
 * @returns {Promise<boolean>}  Whether it came true in time.
 */
export async function comesTrue(condition, milliseconds = 3_000) {
  // Counting polls, and not the clock, gives a page that was busy its full share of them.
  for (let polls = 0; polls < milliseconds / POLL_MS && !condition(); polls++) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return Boolean(condition());
}

/**
 * @typedef {object} Survey  The answer to the service's `lines`.
 * @property {boolean[]} blocked
 * @property {string[]} light
 * @property {number[]} map
 * @property {number[]} origin
 * @property {number[][]} centres
 */

/**
 * @param {SceneDoc} scene
 * @param {{rays?: number[][], points?: number[][], elevation?: number, level?: string}} args
 * @param {TokenDoc[]} [tokens]
 * @returns {Promise<Survey>}
 */
export async function survey(scene, args, tokens = []) {
  const { unreached, ok, lines, data } = await askService("lines", { scene, tokens, targets: [], args });
  if (unreached) throw new Skip(say(lines[0].code));
  if (!ok) throw new Skip(say("selftest.lacks.consent", { code: lines[0]?.code ?? "" }));
  const { blocked = [], light = [], ...rest } = /** @type {Survey} */ (data ?? {});
  const fits = blocked.length === (args.rays?.length ?? 0) && light.length === (args.points?.length ?? 0)
    && (rest.centres?.length ?? 0) === tokens.length;
  if (!fits) throw new Skip(say("selftest.lacks.answer"));
  return { blocked, light, ...rest };
}

export class Results {
  #passed = 0;
  /** @type {Stealth.Line[]} */
  #failures = [];
  /** @type {Stealth.Line[]} */
  #skips = [];
  /** @type {Stealth.Line[]} */
  #comparisons = [];

  /** @param {Group[]} groups */
  async check(groups) {
    for (const { checks, lacks } of groups) {
      if (lacks) this.skip(Object.keys(checks), say(`selftest.lacks.${lacks}`));
      else for (const [name, check] of Object.entries(checks)) await this.#run(name, check);
    }
  }

  /**
   * @param {string} name
   * @param {() => unknown} check
   */
  async #run(name, check) {
    try {
      if (await inTime(check())) this.#passed++;
      else this.fail(name);
    } catch (error) {
      this.fail(`${name} (${kindOf(error)})`);
    }
  }

  /**
   * @param {string} topic  A key under `selftest`, with a `skipped` beneath it.
   * @param {() => Promise<Stealth.Line[]>} comparison  Of the service's answers with Foundry's.
   */
  async compare(topic, comparison) {
    try {
      this.#comparisons.push(...await comparison());
    } catch (error) {
      if (error instanceof Skip) this.#comparisons.push(say(`selftest.${topic}.skipped`, { reason: error.line }));
      else this.fail(`${topic} (${kindOf(error)})`);
    }
  }

  /** @param {string} check */
  fail(check) {
    this.#failures.push(say("selftest.failed", { check }));
  }

  /**
   * @param {Stealth.Wordable} checks
   * @param {Stealth.Line} reason
   */
  skip(checks, reason) {
    this.#skips.push(say("selftest.skipped", { checks, reason }));
  }

  get lines() {
    const total = this.#passed + this.#failures.length;
    return [
      say("selftest.apis", { passed: this.#passed, total }), ...this.#failures, ...this.#skips, ...this.#comparisons,
    ];
  }
}

// Tries again what Foundry rejects, or another module vetoes, and then tells the GM.

import { messageOf } from "../core/errors.mjs";
import { MODULE_ID } from "../core/flags.mjs";
import { escapeText, say, word } from "../core/wording.mjs";
import { holdsLease } from "./lease.mjs";

const TRIES = 4;

/** All that one batch waits, however many of its requests fail: the scene's next verdicts wait too. */
const PAUSES_MS = [100, 300, 900];

const MOST_NAMED = 5;

/** The retries of one batch's requests. */
export class Retries {
  #pauses = [...PAUSES_MS];

  /** @type {Stealth.Line[]} */
  #failures = [];

  /**
   * Never rejects, so that one that fails stops no other. A tab that loses the lease leaves the rest to the next.
   * @param {() => Stealth.Line} what  For the GM, should it fail.
   * @param {(isRepeat: boolean) => Promise<unknown>} attempt  It has failed if it throws, or answers false.
   */
  async insist(what, attempt) {
    /** @type {Stealth.Wordable} */
    let reason = "";
    for (let tries = 0; tries < TRIES; tries++) {
      if (tries && this.#pauses.length) await new Promise((resolve) => setTimeout(resolve, this.#pauses.shift()));
      if (tries && !holdsLease()) return;
      try {
        if (await attempt(tries > 0) !== false) return;
        reason = say("module.undone.vetoed");
      } catch (error) {
        console.warn(`${MODULE_ID} |`, error);
        reason = messageOf(error);
      }
    }
    this.#failures.push(say("module.undone.entry", { what: what(), reason }));
  }

  /** In a notification that stays, since it may be the chat that fails. */
  tellGm() {
    if (!this.#failures.length) return;
    const more = this.#failures.length - MOST_NAMED;
    const lines = [say("module.undone.heading"), ...this.#failures.slice(0, MOST_NAMED)];
    if (more > 0) lines.push(say("module.undone.more", { more }));
    ui.notifications.warn(escapeText(lines.map(word).join(" ")), { permanent: true });
  }
}

// A world setting names the one tab that reports and writes. Foundry's server orders rival claims; the last one holds.

import { reportError } from "../core/errors.mjs";
import { MODULE_ID } from "../core/flags.mjs";
import { leaseHolder } from "../core/lease.mjs";
import { setting } from "../core/settings.mjs";
import { onSocket, sendTo } from "../core/socket.mjs";
import { TAB } from "../core/tab.mjs";
import { notify } from "../core/wording.mjs";
import { hasMissedNothing } from "./catching-up.mjs";

const ANSWER_MS = 3_000;

let isCutOff = false;
let hasMissedChanges = false;

/** Whether this page has missed changes while it was cut off from Foundry, so that it may not lead. */
export function isBehind() {
  return hasMissedChanges;
}

function isNamedInLease() {
  return setting("lease")?.tab === TAB;
}

/** A tab that is cut off from Foundry would not hear of a takeover, so it counts the lease as lost. */
export function holdsLease() {
  return isNamedInLease() && !isCutOff;
}

/** Claims the lease when this tab could lead and nobody else does, and gives it up when it cannot. */
export class LeaseKeeper {
  /** @type {{tab: string, askedAt: number, isRepeat: boolean} | null} */
  #unanswered = null;
  #isWriting = false;
  #isLeaving = false;
  #canLead;

  /**
   * @param {() => boolean} hasWork  Whether it has a service, or has yet to finish what one asked for.
   * @param {() => void} changed  Must call `review`.
   */
  constructor(hasWork, changed) {
    this.#canLead = () => !this.#isLeaving && !isCutOff && hasWork();
    onSocket("lease-query", ({ tab }, sender) => {
      if (sender.isGM && tab === TAB && holdsLease()) sendTo([sender.id ?? ""], "lease-alive", { tab });
    });
    onSocket("lease-alive", ({ tab }, sender) => {
      if (sender.isGM && tab === this.#unanswered?.tab) this.#unanswered = null;
    });
    // The release may not get out of a closing page. Then the next query goes unanswered.
    for (const type of ["pagehide", "pageshow"]) {
      window.addEventListener(type, () => {
        this.#isLeaving = type === "pagehide";
        this.review();
      });
    }
    let drops = 0;
    game.socket.on("disconnect", () => {
      drops++;
      isCutOff = true;
      this.#isWriting = false; // A write that was on its way is never answered.
      changed();
    });
    game.socket.on("connect", () => {
      const drop = drops;
      // The pause gives a tab that was never cut off the first chance, and lets in what Foundry has kept for this one.
      setTimeout(async () => {
        const isCurrent = drop === drops && await hasMissedNothing().catch(reportError);
        if (drop !== drops) return;
        isCutOff = hasMissedChanges = !isCurrent;
        if (hasMissedChanges) notify("warn", "link.page-behind");
        changed();
      }, ANSWER_MS);
    });
  }

  /** Called on every event that may matter, and on each of the service's pings, which reach a hidden tab on time. */
  review() {
    if (this.#isWriting) return;
    const holder = leaseHolder();
    const canLead = this.#canLead();
    if (isNamedInLease()) {
      if (!canLead) this.#write({});
    } else if (holder ? !isCutOff && this.#isSilent(holder) : canLead) {
      // Even a tab that cannot lead clears a dead lease, or players' commands would wait on it.
      this.#write(canLead ? { tab: TAB, user: game.user.id } : {});
    }
  }

  /**
   * A user who is online may have closed or crashed the tab that led, so the tab itself is asked. It is asked twice,
   * since either page may only have been busy, as when it draws a large scene.
   * @param {{tab: string, user: User}} holder
   */
  #isSilent({ tab, user }) {
    const earlier = this.#unanswered?.tab === tab ? this.#unanswered : null;
    if (earlier && performance.now() - earlier.askedAt < ANSWER_MS) return false;
    if (earlier?.isRepeat) return true;
    const query = this.#unanswered = { tab, askedAt: performance.now(), isRepeat: !!earlier };
    sendTo([user.id ?? ""], "lease-query", { tab });
    setTimeout(() => this.#unanswered === query && this.review(), ANSWER_MS + 50);
    return false;
  }

  /** @param {{tab?: string, user?: string}} lease */
  async #write(lease) {
    this.#isWriting = true;
    this.#unanswered = null;
    const couldLead = this.#canLead();
    await game.settings.set(MODULE_ID, "lease", lease).catch(reportError);
    this.#isWriting = false;
    if (couldLead !== this.#canLead()) this.review();
  }
}

// Ties a GM's tab together: the link, the lease, and what the tab does while it has both.

import { whisperToGms } from "../core/cards.mjs";
import { reportError } from "../core/errors.mjs";
import { MODULE_ID } from "../core/flags.mjs";
import { ruleSetName } from "../core/rule-set.mjs";
import { rulings } from "../core/rulings.mjs";
import { isEnabled } from "../core/settings.mjs";
import { applyBatch, isApplying, resumeBatches } from "./batches.mjs";
import { holdsLease, isBehind, LeaseKeeper } from "./lease.mjs";
import { Link } from "./link.mjs";
import { restoreOverwrittenSneak } from "./overwrites.mjs";
import { dropCopiedDeeds } from "./report/copies.mjs";
import { watchDocuments } from "./report/hooks.mjs";
import { Reporter } from "./report/reporter.mjs";
import { watchScreens } from "./report/screens.mjs";

/** @import { Message } from "./websocket.mjs" */
/** @typedef {"leading" | "standby" | "down" | "unpaired" | "off"} LinkState */

export const link = new Link({ isWanted: () => isEnabled(), changed: review, received: receive });

/** @type {LeaseKeeper | undefined} */
let keeper;
/** @type {Reporter | null} */
let reporter = null;
let lastLead = "";
/** @type {(state: LinkState) => void} */
let showState = () => {};

/** This tab's reporter, while it leads. */
export function leadingReporter() {
  return holdsLease() ? reporter : null;
}

/** @returns {LinkState} */
export function linkState() {
  if (!isEnabled()) return "off";
  if (link.connection && !isBehind()) return holdsLease() ? "leading" : "standby";
  return link.isPaired ? "down" : "unpaired";
}

function leadMessage() {
  return {
    type: "lead", title: game.world.title, system: game.system.id, rules: ruleSetName(), options: rulings(),
    accepts: ["partial-writes", "walks"],
  };
}

function leadingConnection() {
  return holdsLease() ? link.connection : null;
}

function review() {
  keeper?.review();
  const connection = leadingConnection();
  const isOutdated = JSON.stringify(leadMessage()) !== lastLead && !isApplying();
  if (reporter && (reporter.connection !== connection || isOutdated)) {
    reporter.stop();
    reporter = null;
  }
  if (connection && !reporter && !isApplying()) lead().catch(reportError);
  showState(linkState());
}

/** What is owed comes first, or a token that has yet to be set back would be judged where it never got to. */
async function lead() {
  await resumeBatches();
  const connection = leadingConnection();
  if (!connection) return review();
  if (reporter || isApplying()) return;
  const message = leadMessage();
  connection.send(message);
  lastLead = JSON.stringify(message);
  reporter = new Reporter(connection);
  reporter.retrack();
}

/** @param {Message} message */
function receive(message) {
  const feed = leadingReporter()?.feedOf(message.scene);
  if (message.type === "ping") {
    review();
    reporter?.retrack();
  } else if (message.type === "problem") {
    whisperToGms({ lines: [message.line] }).catch(reportError);
  } else if (message.type === "resend") {
    feed?.snapshot();
  } else if (message.type === "verdicts" && feed?.isKnown) {
    applyBatch(feed, message).then(() => isApplying() || review()).catch(reportError);
  }
}

/** @param {typeof showState} show  Shows the GM how the link stands. */
export function startLink(show) {
  showState = show;
  watchScreens(() => leadingReporter()?.retrack());
  Hooks.on("updateToken", restoreOverwrittenSneak);
  Hooks.on("preCreateToken", dropCopiedDeeds);
  if (!game.user.isGM) return;
  // A tab that loses its service first finishes its batches, or its successor would carry them out beside it.
  keeper = new LeaseKeeper(() => link.connection !== null || (holdsLease() && isApplying()), review);
  watchDocuments(leadingReporter);
  Hooks.on("stealth-bridge.leaseChanged", review);
  Hooks.on("userConnected", review);
  Hooks.on("stealth-bridge.settingsChanged", () => link.refresh());
  Hooks.on("stealth-bridge.switched", () => link.refresh());
  // Another tab of this browser has paired, or changed the address.
  window.addEventListener("storage", ({ key }) => key?.startsWith(MODULE_ID) && link.refresh());
  link.refresh();
}

// Why the service does not answer. A blocked request fails just as a refused one does, so the rest is circumstance.

import { MODULE_ID } from "../../core/flags.mjs";
import { healthUrl } from "../../link/websocket.mjs";

/**
 * @typedef {"running" | "starting" | "stranger" | "stopped" | "denied" | "safari" | "insecure" | "mixed" | "shields"
 *   | "unsure"} Diagnosis
 *
 * @typedef {object} Circumstances
 * @property {string} page  The world's address.
 * @property {string} service  The link's address.
 * @property {PermissionState} [permission]  To reach this computer, in a browser that asks for one.
 * @property {"safari" | "brave"} [browser]
 */

const ANSWER_MS = 10_000;
/** The narrower name comes first, where a browser has split the permission in two. */
const PERMISSIONS = ["loopback-network", "local-network-access"];

/** @param {URL} url */
function isLoopback({ hostname }) {
  return /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

/**
 * @param {Circumstances} circumstances
 * @returns {Diagnosis}
 */
export function explainSilence({ page, service, permission, browser }) {
  const [from, to] = [new URL(page), new URL(service)];
  const isMixed = from.protocol === "https:" && to.protocol === "ws:";
  if (isMixed && !isLoopback(to)) return "mixed";
  if (isMixed && browser === "safari") return "safari";
  if (!isLoopback(to)) return "unsure";
  if (isLoopback(from)) return "stopped";
  // Such a page counts as denied too, but no setting can change that.
  if (from.protocol === "http:") return "insecure";
  if (permission === "denied") return "denied";
  if (browser === "brave") return "shields";
  return permission === "granted" ? "stopped" : "unsure";
}

async function permissionState() {
  // A browser rejects the names that it does not know.
  const answers = await Promise.allSettled(PERMISSIONS.map(async (name) =>
    navigator.permissions.query({ name: /** @type {PermissionName} */ (name) })));
  return answers.find((answer) => answer.status === "fulfilled")?.value.state;
}

function browserName() {
  if ("brave" in navigator) return "brave";
  return navigator.vendor.startsWith("Apple") ? "safari" : undefined; // Every browser on an iPad is Safari within.
}

/**
 * @param {string} url  The link's address.
 * @returns {Promise<Diagnosis>}
 */
export async function diagnose(url) {
  /** @param {RequestMode} mode */
  const ask = (mode) => fetch(healthUrl(url), { mode, signal: AbortSignal.timeout(ANSWER_MS) }).catch(() => null);
  // This mode hides the answer, but gets one from any web server.
  if (await ask("no-cors")) {
    const answer = await ask("cors");
    if ((await answer?.json().catch(() => null))?.service !== MODULE_ID) return "stranger";
    return answer?.ok ? "running" : "starting";
  }
  const permission = await permissionState();
  return explainSilence({ page: location.href, service: url, permission, browser: browserName() });
}

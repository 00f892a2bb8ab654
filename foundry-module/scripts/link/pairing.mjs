// Where the service is, and this browser's token for it.

import { MODULE_ID } from "../core/flags.mjs";

export const DEFAULT_URL = "ws://127.0.0.1:30770";

/**
 * The link's address, from whatever form of the service's address was typed.
 * @param {string} [address]
 * @returns {string | null}  Null if it is no address.
 */
export function linkUrl(address = game.settings.get(MODULE_ID, "serviceUrl")) {
  const typed = address.trim() || DEFAULT_URL;
  const whole = typed.includes("://") ? typed.replace(/^http/i, "ws") : `ws://${typed}`;
  if (!/^wss?:\/\/\S+$/i.test(whole) || !URL.canParse(whole)) return null;
  const { origin, pathname } = new URL(whole);
  return `${origin}${pathname.replace(/(\/link)?\/*$/, "")}/link`;
}

/**
 * The user that the service has signed in as, if this is a login link's address.
 * @param {string} [address]
 * @returns {string | null}
 */
export function accountIn(address) {
  return /^user:(\w+)$/.exec(address ?? "")?.[1] ?? null;
}

/** @param {string} account */
export function accountName(account) {
  return game.users.get(account)?.name ?? account;
}

/**
 * A token goes only to the address that issued it. An account is one world's, so the setting has no say in it.
 * @returns {{url: string, token: string} | null}
 */
export function storedPairing() {
  const pairing = game.settings.get(MODULE_ID, "pairings")?.[game.world.id];
  return pairing?.token && (accountIn(pairing.url) || pairing.url === linkUrl()) ? pairing : null;
}

/**
 * @param {string} url
 * @param {string} token
 */
export async function storePairing(url, token) {
  const pairings = { ...game.settings.get(MODULE_ID, "pairings"), [game.world.id]: { url, token } };
  await game.settings.set(MODULE_ID, "pairings", pairings);
  if (accountIn(url) || url === linkUrl()) return;
  await game.settings.set(MODULE_ID, "serviceUrl", url.replace(/\/link$/, ""));
}

/**
 * @typedef {{type: string} & Record<string, any>} Message
 *
 * @typedef {object} Transport  Carries messages to the service and back, in order.
 * @property {(message: Message) => void} send
 * @property {() => void} close  No event follows this.
 *
 * @typedef {{opened: () => void, received: (message: Message) => void, closed: () => void}} TransportEvents
 */

import { reportError } from "../core/errors.mjs";

const PERMISSION_WAIT_MS = 60_000;

/**
 * @param {string} url
 * @param {TransportEvents} events  None fires before this function returns.
 * @returns {Transport}
 */
export function dial(url, events) {
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {WebSocket | undefined} */
  let socket;
  try {
    socket = new WebSocket(url);
  } catch (error) {
    // An HTTPS page may not even try a plain socket to another computer.
    reportError(error);
    queueMicrotask(() => signal.aborted || events.closed());
  }
  socket?.addEventListener("open", events.opened, { signal });
  socket?.addEventListener("close", events.closed, { signal });
  socket?.addEventListener("message", ({ data }) => {
    try {
      events.received(JSON.parse(data));
    } catch (error) {
      reportError(error);
    }
  }, { signal });
  return {
    send(message) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close() {
      listening.abort();
      socket?.close();
    },
  };
}

/** @param {string} url  The link's address. */
export function healthUrl(url) {
  return url.replace(/^ws/, "http").replace(/link$/, "health");
}

/**
 * Browsers ask the user before a page may reach this computer, and a request brings that question up more surely than
 * a socket does. Whether it succeeds does not matter: the socket is tried next.
 * @param {string} url
 */
export async function askBrowserPermission(url) {
  await Promise.allSettled([fetch(healthUrl(url), { signal: AbortSignal.timeout(PERMISSION_WAIT_MS) })]);
}

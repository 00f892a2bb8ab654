/** Tells this browser tab from the user's others, and from itself before a reload. */
export const TAB = foundry.utils.randomID();

/** @type {(() => void)[]} */
const waiting = [];
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => waiting.shift()?.();

/**
 * Resolves after the present event and its microtasks. Unlike a timer, this is not slowed in a hidden tab.
 * @returns {Promise<void>}
 */
export function nextTask() {
  return new Promise((resolve) => {
    waiting.push(resolve);
    port2.postMessage(null);
  });
}

/** The socket on which the service tells what there is to see. */

import { dial } from "./dial.mjs";
import { paintTile } from "./light.mjs";
import { touch } from "./sample-link.mjs";
import { changed, on, state, wish } from "./state.mjs";

const FINDINGS_KEPT = 200;
const PARTS = /** @type {const} */ (["walls", "lamps", "zones", "tokens"]);
const TOPICS = /** @type {const} */ (["scene", "verdicts", "pair", "doors", "known", "heat", "sheet"]);

const send = dial("dashboard/watch", {
  opened() {
    state.isLost = false;
    clear();
    changed("wish");
  },
  received,
  closed() {
    state.isLost = true;
    changed("notices");
  },
});

// While a route is walked, the last heat map stays: a new one for every step would only slow the walk.
on("wish route", () => send({ type: "show", ...wish, heat: wish.heat && !state.route }));

/**
 * @param {Pair} pair
 * @param {string | null} pinned
 */
export function pin({ observer, target }, pinned) {
  if (state.isSample) touch();
  send({ type: "pin", observer, target, state: pinned });
}

function clear() {
  for (const kind of PARTS) state[kind].clear();
  for (const topic of TOPICS) state[topic] = null;
  state.isLighting = false;
  changed(...PARTS, ...TOPICS);
}

/** @param {Data} message */
function received(message) {
  switch (message.type) {
    case "clear":
      return clear();
    case "set":
      if (message.topic === "heat" && !message.value && state.route) return;
      Object.assign(state, { [message.topic]: message.value });
      return changed(message.topic);
    case "parts": {
      const parts = state[/** @type {typeof PARTS[number]} */ (message.kind)];
      for (const [id, part] of Object.entries(message.parts)) {
        if (part) parts.set(id, part);
        else parts.delete(id);
      }
      return changed(message.kind);
    }
    case "light":
      paintTile(message.tile, message.dots);
      state.isLighting = message.left > 0;
      return changed("light");
    case "timeline":
      state.findings = [];
      return changed("findings");
    case "findings":
      state.findings = [...state.findings, ...message.findings].slice(-FINDINGS_KEPT);
      return changed("findings");
  }
}

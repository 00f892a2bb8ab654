// Monk's TokenBar asks for rolls with one public card, which lists every token that Foundry's own switch does not hide.

import { isConcealed } from "../drawing/guard.mjs";
import { tokenAt } from "./uuids.mjs";

const ID = "monks-tokenbar";

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
function dropUnfoundRows(message, html) {
  if (game.user.isGM) return;
  for (const row of html.querySelectorAll(`.${ID} .item[data-item-id]`)) {
    const id = row.getAttribute("data-item-id");
    const token = tokenAt(foundry.utils.getProperty(message.flags, `${ID}.token${id}.uuid`));
    if (token && isConcealed(token)) row.remove();
  }
}

/** @type {import("./index.mjs").OtherModule} */
export const monksTokenbar = {
  id: ID,

  listen() {
    Hooks.on("renderChatMessageHTML", dropUnfoundRows);
  },

  canLeak: (setting) => setting("allow-player") === true && setting("minimum-ownership") !== "OWNER",
};

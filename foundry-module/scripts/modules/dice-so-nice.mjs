// Dice So Nice can throw a whispered roll's dice on every screen, and other modules hand it rolls with no message.

import { flagOf, MODULE_ID } from "../core/flags.mjs";
import { gmIds } from "../core/socket.mjs";

/** A roll option, which lasts when a module copies the roll. */
const SECRET = `${MODULE_ID}-secret`;

/** @param {{options: object}} roll  One whose dice only a GM is to see. */
export function keepDiceFromPlayers({ options }) {
  Object.assign(options, { [SECRET]: true });
}

/** @param {string | null} messageId */
function isKeptFromMe(messageId) {
  const message = game.messages.get(messageId ?? "");
  return message !== undefined && flagOf(message, "secret") === true && !message.visible;
}

/** @type {import("./index.mjs").OtherModule} */
export const diceSoNice = {
  id: "dice-so-nice",

  listen() {
    Hooks.on("diceSoNiceMessagePreProcess", (messageId, interception) => {
      if (isKeptFromMe(messageId)) interception.willTrigger3DRoll = false;
    });
    // Before version 6, this is the only hook of the two.
    Hooks.on("diceSoNiceRollStart", (messageId, context) => {
      if (isKeptFromMe(messageId)) context.blind = true;
      if (!context.roll.options?.[SECRET]) return;
      context.users = gmIds();
      context.blind ||= !game.user.isGM;
    });
  },

  canLeak: (setting) => setting("hide3dDiceOnSecretRolls") === false,
};

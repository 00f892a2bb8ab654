// Dice So Nice 6 (riccisi/foundryvtt-dice-so-nice: module/main.js, and the class behind `game.dice3d`). A message's
// dice are thrown by each browser for itself; `showForRoll` can also send them to others.
const ID = "dice-so-nice";

/** The total of each roll that fell on this screen, or "ghost" for one with blank faces. */
const thrown = globalThis.diceThrown = [];

function showForRoll(roll, user, synchronize, users = null, blind = false, messageId = null) {
  const context = { roll, user, users, blind };
  const message = game.messages.get(messageId);
  const isGhost = message && !message.isContentVisible && game.settings.get(ID, "hide3dDiceOnSecretRolls");
  Hooks.callAll("diceSoNiceRollStart", messageId, context);
  const shown = isGhost ? "ghost" : roll.total;
  if (synchronize) game.socket.emit(`module.${ID}`, { shown, users: context.users?.map((each) => each.id ?? each) });
  if (!context.blind) thrown.push(shown);
}

Hooks.once("init", () => {
  game.settings.register(ID, "hide3dDiceOnSecretRolls", { scope: "world", type: Boolean, default: true });
  game.settings.register(ID, "showGhostDice", { scope: "world", type: String, default: "0" });
});

Hooks.once("ready", () => {
  game.dice3d = { showForRoll };
  game.socket.on(`module.${ID}`, ({ shown, users }) => (!users || users.includes(game.userId)) && thrown.push(shown));
});

Hooks.on("createChatMessage", (message) => {
  const showsSecrets = game.settings.get(ID, "showGhostDice") === "1"
    || !game.settings.get(ID, "hide3dDiceOnSecretRolls");
  const interception = { willTrigger3DRoll: message.isRoll && (message.isContentVisible || showsSecrets) };
  Hooks.callAll("diceSoNiceMessagePreProcess", message.id, interception);
  if (!interception.willTrigger3DRoll) return;
  for (const roll of message.rolls.filter(({ dice }) => dice.some(({ results }) => !results[0].hidden))) {
    showForRoll(roll, message.author, false, null, false, message.id);
  }
});

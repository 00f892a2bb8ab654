// Monk's TokenBar 14.01 (ironmonk108/monks-tokenbar: apps/savingthrow.js, templates/savingthrow/chat-message.html,
// systems/dnd5e-rolls.js). A request is one public card with no speaker, which leaves out only `hidden` tokens.
const ID = "monks-tokenbar";

globalThis.requestRoll = (tokens) => ChatMessage.create({
  content: `<div class="monks-tokenbar savingthrow chat-card"><ol>${tokens.filter(({ hidden }) => !hidden)
    .map(({ id, name }) => `<li class="item" data-item-id="${id}">${name}</li>`).join("")}</ol></div>`,
  flags: { [ID]: Object.fromEntries(tokens.map(({ id, uuid }) => [`token${id}`, { id, uuid }])) },
});

/** Also for a blind request, the system is told only to make no message. */
globalThis.answerRequest = ({ actor }, skill) => actor.rollSkill({ skill }, { configure: false }, { create: false });

Hooks.once("init", () => {
  game.settings.register(ID, "allow-player", { scope: "world", type: Boolean, default: false });
  game.settings.register(ID, "minimum-ownership", { scope: "world", type: String, default: "OWNER" });
});

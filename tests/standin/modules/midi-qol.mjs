// Midi QOL 13.0 (tposney/midi-qol: `doRollSkill` in src/module/patching.ts, src/module/activities/AttackActivity.ts).
// `displayDSNForRoll` and the rows of hits.html follow 10.0.41, the latest that could be read whole; the `li` rows
// follow 13's selectors in its chat handling.
const ID = "midi-qol";

/** What the player will accept as an optional bonus, such as Bardic Inspiration, after the next skill roll. */
globalThis.midiBonus = 0;

function throwDice(roll, mode = game.settings.get("core", "rollMode")) {
  const users = mode === "publicroll" ? null : ChatMessage.getWhisperRecipients("GM");
  game.dice3d?.showForRoll(roll, game.user, true, users, mode === "blindroll" && !game.user.isGM);
  for (const { results } of roll.dice) for (const result of results) result.hidden = true;
}

/** The system rolls with no message. The dice, the bonuses and the message follow `dnd5e.rollSkill`. */
async function rollSkill(wrapped, config, dialog, given = {}) {
  const isBlind = game.settings.get(ID, "ConfigSettings").rollSkillsBlind?.includes(config.skill);
  const usual = isBlind ? "blindroll" : game.settings.get("core", "rollMode");
  const { create } = given;
  let message;
  Hooks.once("dnd5e.postSkillRollConfiguration", (...args) => void (message = args[3]));
  let [roll] = await wrapped(config, dialog, { ...given, create: false });
  message.create = create;
  const rollMode = message.rollMode ?? usual;
  throwDice(roll, rollMode);
  if (globalThis.midiBonus) {
    await foundry.applications.api.DialogV2.confirm({ content: "Add the bonus?" });
    roll = Roll.fromData({ ...roll.toJSON(), total: roll.total + globalThis.midiBonus });
    globalThis.midiBonus = 0;
  }
  if (create !== false) await roll.toMessage(message.data, { rollMode });
  return [roll];
}

function rowsFor({ id, name, texture: { src } }) {
  return `<div class="midi-qol-flex-container"><strong>hits</strong>
      <div class="midi-qol-target-npc-Player midi-qol-target-name" id="${id}">${name}</div><img src="${src}"></div>
    <ul><li class="target" data-id="${id}"><img src="${src}" alt="${name}"><div class="midi-qol-target-name">
      <i class="fas fa-check"></i><span class="midi-qol-playerTokenName">${name}</span></div></li></ul>`;
}

/** Stands for a workflow. The attack makes no message: it and its targets are written into the card of the use. */
globalThis.midiAttack = async (activity, targets) => {
  const { message: card } = await activity.use();
  const workflow = { itemCardUuid: card.uuid };
  const [roll] = await activity.rollAttack({ workflow }, { configure: false }, { create: false });
  throwDice(roll);
  await card.update({
    content: `${card.content} Attack ${roll.total}
      <div class="midi-qol-hits-display">${targets.map(rowsFor).join("")}</div>`,
    "flags.dnd5e.targets": targets.map(({ name, actor: { img, uuid } }) => ({ name, img, uuid })),
  });
};

Hooks.once("init", () => game.settings.register(ID, "ConfigSettings", { scope: "world", type: Object, default: {} }));

Hooks.once("setup", () => {
  const { prototype } = CONFIG.Actor.documentClass;
  const original = prototype.rollSkill;
  prototype.rollSkill = function (...args) {
    return rollSkill(original.bind(this), ...args);
  };
});

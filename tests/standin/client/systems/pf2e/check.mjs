// A check, and the chat message that is all that other code learns of it.
import { MESSAGE_MODES } from "../../documents/messages.mjs";

function modeOption(rollMode) {
  return game.release.generation >= 14 ? { messageMode: MESSAGE_MODES[rollMode] } : { rollMode };
}

/** Of the bonuses of one type, only the highest is enabled. */
function stacked(modifiers, options) {
  const judged = modifiers.map(({ predicate, ...modifier }) => (
    { ...modifier, ignored: Boolean(predicate) && !predicate.some((option) => options.includes(option)) }
  ));
  const best = (type) => judged.filter((each) => each.type === type && !each.ignored)
    .sort((a, b) => b.modifier - a.modifier)[0];
  return judged.map((modifier) => ({ ...modifier, enabled: modifier === best(modifier.type) }));
}

export class Check {
  static async roll({ slug, modifiers: all }, { actor, token, type, options, target, createMessage }, callback) {
    const modifiers = stacked(all, options);
    const totalModifier = modifiers.filter(({ enabled }) => enabled).reduce((sum, each) => sum + each.modifier, 0);
    const roll = await new Roll(`1d20 + ${totalModifier}`, {}, { type, totalModifier }).evaluate();
    const secretMode = game.user.isGM ? "gmroll" : "blindroll";
    const rollMode = options.includes("secret") ? secretMode : "publicroll";
    const context = { type, options, rollMode, target: target ?? null, isReroll: false };
    const flags = { core: type === "initiative" ? { initiativeRoll: true } : {}, pf2e: { context, modifiers } };
    const data = { speaker: ChatMessage.getSpeaker({ actor, token }), flavor: slug, flags };
    const message = await roll.toMessage(data, { ...modeOption(rollMode), create: createMessage ?? true });
    await callback?.(roll, null, message instanceof ChatMessage ? message : new ChatMessage(message));
    return roll;
  }

  /** The tracker changes before the new message exists. */
  static async rerollFromMessage(message) {
    const { speaker, flavor, flags: { core, pf2e }, rolls: [oldRoll] } = message;
    const newRoll = await new Roll(oldRoll.formula, {}, oldRoll.options).evaluate();
    Hooks.callAll("pf2e.reroll", oldRoll, newRoll, null, "new");
    const combatant = core.initiativeRoll && canvas.scene.tokens.get(speaker.token).combatant;
    if (combatant) await combatant.parent.setInitiative(combatant.id, newRoll.total);
    await message.delete();
    const context = { ...pf2e.context, isReroll: true, options: [...pf2e.context.options, "check:reroll"] };
    const flags = { core, pf2e: { ...pf2e, context } };
    await newRoll.toMessage({ speaker, flavor, flags }, modeOption(context.rollMode));
  }
}

// A check, and the chat message that is all that other code learns of it.
import { MESSAGE_MODES } from "../../documents/messages.mjs";
import { heading } from "./actions.mjs";

/** pf2e 8 says `messageMode` where 7 says `rollMode`. */
export function modeOption(rollMode) {
  return game.release.generation >= 14 ? { messageMode: MESSAGE_MODES[rollMode] } : { rollMode };
}

function chosenMode(context) {
  const [key] = Object.keys(modeOption("publicroll"));
  return context[key] ? { [key]: context[key] } : null;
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

/** It shares its context with the roll, is drawn again at each change, and lists the modifiers but no DC. */
async function askForModifiers(context, modifiers) {
  for (let renders = 0; renders < 2; renders++) Hooks.callAll("renderCheckModifiersDialog", { context });
  const rows = modifiers.filter(({ enabled }) => enabled).map(({ slug, modifier }) => `${slug} ${modifier}`);
  return foundry.applications.api.DialogV2.confirm({ content: `Roll? ${rows.join(", ")}` });
}

const uuidsOf = (party) => party ? { actor: party.actor.uuid, token: party.token?.uuid } : null;

export class Check {
  /** Unlike the system, it shows its dialog only with `skipDialog: false`. */
  static async roll({ slug, modifiers: all }, context, _event, callback) {
    // `system/check/check.ts`: the modifiers are settled before the dialog, and the DC and options read after the roll.
    const modifiers = stacked(all, [...context.options]);
    if (context.skipDialog === false && !await askForModifiers(context, modifiers)) return null;
    const { actor, token, type, origin, target, createMessage = true } = context;
    const totalModifier = modifiers.filter(({ enabled }) => enabled).reduce((sum, each) => sum + each.modifier, 0);
    const roll = await new Roll(`1d20 + ${totalModifier}`, {}, { type, totalModifier }).evaluate();
    const options = [...context.options].sort();
    const secretMode = game.user.isGM ? "gmroll" : "blindroll";
    const mode = chosenMode(context) ?? modeOption(options.includes("secret") ? secretMode : "publicroll");
    const stored = { type, options, ...mode, origin: uuidsOf(origin), target: uuidsOf(target), isReroll: false };
    stored.dc = context.dc ? { slug: context.dc.slug, value: context.dc.value } : null;
    const core = type === "initiative" ? { initiativeRoll: true } : {};
    // The name is the document's, whatever the canvas shows.
    const against = target ? `<div class="target-dc">Target: ${foundry.utils.escapeHTML(target.token.name)}</div>` : "";
    const data = {
      speaker: ChatMessage.getSpeaker({ actor, token }), flavor: heading(slug) + against,
      flags: { core, pf2e: { context: stored, modifiers } },
    };
    const message = await roll.toMessage(data, { ...mode, create: createMessage });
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
    await newRoll.toMessage({ speaker, flavor, flags }, chosenMode(context));
  }
}

// pf2e 7 and 8: checks and their messages, actions, initiative, senses, conditions, auras and the cover effect.
import { Combat } from "../documents/combats.mjs";
import { makeActions } from "./pf2e/actions.mjs";
import { ActorPF2e } from "./pf2e/actor.mjs";
import { withAuras } from "./pf2e/auras.mjs";
import { Check } from "./pf2e/check.mjs";

const ConditionManager = { getCondition: (slug) => ({ toObject: () => ({ type: "condition", system: { slug } }) }) };

class EncounterPF2e extends Combat {
  /** It drops a token that is off the canvas, and a minion (foundryvtt/pf2e, `src/module/encounter/document.ts`). */
  createEmbeddedDocuments(type, data, operation) {
    const admitted = data.filter(({ tokenId }) => {
      const traits = canvas.tokens.get(tokenId)?.actor?.system.traits;
      return traits && !["minion", "eidolon"].some((trait) => traits.value?.includes(trait));
    });
    return super.createEmbeddedDocuments(type, admitted, operation);
  }

  async rollInitiative(ids, options = {}) {
    // foundryvtt/pf2e 7 and 8, src/module/encounter/document.ts: the mode in `messageOptions` comes first.
    const key = game.release.generation >= 14 ? "messageMode" : "rollMode";
    options = { ...options, [key]: options.messageOptions?.[key] ?? options[key] };
    const updates = [];
    for (const combatant of ids.map((id) => this.combatants.get(id))) {
      const { roll } = await combatant.actor.initiative.roll({ ...options, combatant, updateTracker: false });
      updates.push({ _id: combatant.id, initiative: roll.total });
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    return this;
  }
}

Hooks.once("init", () => {
  game.pf2e = { Check, ConditionManager, actions: makeActions() };
  CONFIG.Token.objectClass = withAuras(CONFIG.Token.objectClass);
  // Each type of actor has a class of its own (foundryvtt/pf2e, `src/module/actor/base.ts`).
  CONFIG.PF2E = { Actor: { documentClasses: { character: ActorPF2e, npc: ActorPF2e } } };
  CONFIG.Actor.documentClass = new Proxy(ActorPF2e, {
    construct: (_target, args) => new (CONFIG.PF2E.Actor.documentClasses[args[0].type] ?? ActorPF2e)(...args),
  });
  CONFIG.Combat.documentClass = EncounterPF2e;
  CONFIG.Token.documentClass = class TokenDocumentPF2e extends CONFIG.Token.documentClass {
    /** An actor's alliance overrides the stored disposition. Here an actor may have none. */
    prepareData() {
      super.prepareData();
      const alliance = game.actors.get(this.actorId)?.system.details?.alliance;
      if (alliance !== undefined) this.disposition = { party: 1, opposition: -1 }[alliance] ?? 0;
    }
  };
  CONFIG.Scene.documentClass = class ScenePF2e extends CONFIG.Scene.documentClass {
    get rulesBasedVision() {
      return this.tokenVision && (this.flags.pf2e?.rulesBasedVision ?? true);
    }
  };
});

// pf2e 7: checks and their messages, initiative, senses, conditions and the cover effect.
import { Combat } from "../documents/combats.mjs";
import { ActorPF2e } from "./pf2e/actor.mjs";
import { Check } from "./pf2e/check.mjs";

const ACTIONS = { hide: "stealth", sneak: "stealth", seek: "perception", trip: "athletics" };

class EncounterPF2e extends Combat {
  async rollInitiative(ids, { skipDialog } = {}) {
    const updates = [];
    for (const combatant of ids.map((id) => this.combatants.get(id))) {
      const { roll } = await combatant.actor.initiative.roll({ combatant, skipDialog, updateTracker: false });
      updates.push({ _id: combatant.id, initiative: roll.total });
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    return this;
  }
}

function action(slug, statistic) {
  const extraRollOptions = [`action:${slug}`, ...(statistic === "athletics" ? [] : ["secret"])];
  const roll = (actor) => actor.getStatistic(statistic).roll({ extraRollOptions });
  return [slug, { slug, use: ({ actors }) => Promise.all([actors].flat().map(roll)) }];
}

Hooks.once("init", () => {
  game.pf2e = { Check, actions: new Map(Object.entries(ACTIONS).map((entry) => action(...entry))) };
  CONFIG.Actor.documentClass = ActorPF2e;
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

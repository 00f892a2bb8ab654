// What the module reads of the dnd5e system, 5.x and 6.0. Paths are under `module/` in foundryvtt/dnd5e.

import "fvtt-types/configuration";

type FoundryActor = Actor;

declare global {
  namespace Dnd5e {
    /** `documents/actor/actor.mjs`. */
    interface Actor extends Pick<FoundryActor, "id" | "statuses" | "hasPlayerOwner" | "getRollData"> {
      type: string;
      system: ActorData;
      items: Collection<Item>;
      effects: Collection<Effect>;
      rollSkill(
        config: { skill: string; rolls: RollConfig[]; bonus?: string }, dialog: { configure: boolean }, message: object,
      ): Promise<D20Roll[] | null>;
    }

    /** `data/actor/templates/{creature,attributes,traits}.mjs`. Vehicles and groups have no skills. */
    interface ActorData {
      skills?: Record<string, Skill>;
      abilities: Record<string, { mod: number }>;
      attributes: {
        prof: number | null;
        hp?: { value: number; max: number | null };
        ac?: { value: number };
        movement?: Movement;
        senses?: Senses;
      };
      details?: { type?: { subtype?: string } };
      source?: Source;
      traits?: { size: string };
    }

    interface Skill {
      ability?: string;
      /** The multiplier of the proficiency bonus. */
      value: number;
      total: number;
      passive: number;
      bonuses?: { check?: string };
      roll?: { mode: number };
    }

    /** `data/shared/source-field.mjs`. */
    interface Source {
      rules?: string;
    }

    type Speeds = Partial<Record<"walk" | "fly" | "swim" | "climb" | "burrow", number>>;
    /** `data/shared/movement-field.mjs`. `speeds` is new in 6.0. */
    type Movement = Speeds & { speeds?: Speeds; hover?: boolean; units: string };

    type Ranges = Partial<Record<"darkvision" | "blindsight" | "tremorsense" | "truesight", number | null>>;
    /** `data/shared/senses-field.mjs`. `ranges` is new in 5.3. */
    type Senses = Ranges & { ranges?: Ranges; units: string; special?: string };

    /** `documents/item.mjs`. The flags are those of Foundry before v12, and of the Babele module. */
    interface Item {
      name: string;
      type: string;
      system?: { identifier?: string; properties?: Set<string>; source?: Source; activities?: Collection<Activity> };
      effects: Collection<Effect>;
      /** It is not equipped, or lacks the attunement that it needs. */
      areEffectsSuppressed: boolean;
      _stats?: { compendiumSource?: string | null };
      flags?: { core?: { sourceId?: string }; babele?: { originalName?: string } };
    }

    /** `documents/active-effect.mjs`. v14 keeps the changes in `system`. */
    interface Effect extends Pick<Item, "name" | "flags"> {
      active: boolean;
      statuses: Set<string>;
      origin: string | null;
      changes?: unknown[];
      system?: { changes?: unknown[] };
    }

    /** What an effect names as its origin: an item, or another effect. */
    type Origin = Item & { origin?: string | null; parent?: Origin | null };

    /** What a message says of the activity that made it: `messageFlags` in `documents/activity/mixin.mjs`. */
    interface About {
      activity?: { id: string; type: string };
      item?: { id: string };
    }

    /** `documents/activity/mixin.mjs` and `data/activity/base-activity.mjs`. */
    interface Activity {
      type: string;
      actor: FoundryActor | null;
      item?: Item;
      activation?: { type?: string };
      consumption?: { spellSlot?: boolean };
      getActionType?(attackMode?: string): string;
    }

    /** `dice/d20-roll.mjs`. */
    interface RollOptions {
      advantage?: boolean;
      disadvantage?: boolean;
      minimum?: number;
      "stealth-bridge"?: boolean;
    }

    interface RollConfig {
      options?: RollOptions;
    }

    /** `dice/basic-roll.mjs`. `document` is there once the message is made. */
    interface MessageConfig {
      create?: boolean;
      rollMode?: string;
      data?: object;
      document?: ChatMessage;
    }

    interface D20Roll {
      total: number;
      d20?: { total: number };
      options: RollOptions & { advantageMode: number; attackMode?: string };
      isCritical?: boolean;
      isFumble?: boolean;
    }

    /** An entry of a card's targets (`utils.mjs`). 5.x names only the actor. */
    interface Target {
      token?: string;
      uuid?: string;
    }

    /** `data/fields/advantage-mode-field.mjs`, and 6.0's `data/shared/d20-roll-modification-field.mjs`. */
    interface DataModels {
      fields?: { AdvantageModeField?: { combineFields?(system: ActorData, paths: string[]): { mode: number } } };
      shared?: {
        D20RollModificationField?: {
          combineFields(
            system: ActorData, paths: string[], options: object,
          ): { advantage: unknown; disadvantage: unknown };
        };
      };
    }
  }

  var dnd5e: { dataModels?: Dnd5e.DataModels } | undefined;
}

declare module "fvtt-types/configuration" {
  /** `settings.mjs`. */
  interface SettingConfig {
    "dnd5e.rulesVersion": string;
  }

  namespace Hooks {
    /** `documents/actor/actor.mjs` and `documents/activity/{attack,mixin}.mjs`. */
    interface HookConfig {
      "dnd5e.preRollSkill": (config: { skill: string; subject: Actor; rolls: Dnd5e.RollConfig[] }) => void;
      "dnd5e.postSkillRollConfiguration": (
        rolls: Dnd5e.D20Roll[], config: object, dialog: object, message: Dnd5e.MessageConfig,
      ) => void;
      /** For every kind of roll. `workflow` is Midi QOL's. */
      "dnd5e.postRollConfiguration": (
        rolls: Dnd5e.D20Roll[], config: { workflow?: { itemCardUuid?: string } }, dialog: object,
        message: Dnd5e.MessageConfig,
      ) => void;
      "dnd5e.rollSkill": (rolls: Dnd5e.D20Roll[], data: { skill: string; subject: Actor }) => void;
      "dnd5e.rollToolCheck": (rolls: Dnd5e.D20Roll[], data: { subject: Actor }) => void;
      "dnd5e.preRollAttack": (config: { subject?: Dnd5e.Activity; rolls: Dnd5e.RollConfig[] }) => void;
      "dnd5e.rollAttack": (rolls: Dnd5e.D20Roll[], data: { subject?: Dnd5e.Activity | null }) => void;
      "dnd5e.postUseActivity": (activity: Dnd5e.Activity) => void;
    }
  }
}

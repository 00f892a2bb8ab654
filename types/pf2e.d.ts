// What the module reads of the pf2e system, 7.x and 8.x. Paths are under `src/module/` in foundryvtt/pf2e.

import "fvtt-types/configuration";

type FoundryActor = Actor;

declare global {
  namespace Pf2e {
    /** `actor/base.ts` and `actor/creature/document.ts`. Only a creature has `perception`. */
    interface Actor extends Pick<FoundryActor, "id" | "uuid" | "token" | "hasPlayerOwner"> {
      type: string;
      system: ActorData;
      items: Collection<Item>;
      itemTypes: Record<"effect" | "feat" | "action", Item[]>;
      level: number;
      armorClass: { value: number } | null;
      isDead: boolean;
      initiative: Initiative | null;
      /** `system/statistic/perception.ts`. */
      perception: {
        dc: { value: number };
        rank: number | null;
        hasVision: boolean;
        senses: Iterable<{ type: string; acuity: string; range: number }>;
      };
      isOfType(type: string): boolean;
      hasCondition(slug: string): boolean;
      getStatistic(slug: string): Statistic | null;
      getRollOptions(): string[];
      getSelfRollOptions(prefix: "target"): string[];
      getContextualClone(rollOptions: string[], ephemeralEffects: object[]): Actor;
    }

    /** `rules/synthetics.ts` and `rules/rule-element/ephemeral-effect.ts`. */
    type DeferredEffect = (parameters?: { test?: Iterable<string> }) => Promise<object | null>;
    interface ActorClass extends Actor {}
    class ActorClass {
      synthetics?: { ephemeralEffects: Record<string, Record<"target" | "origin", DeferredEffect[]> | undefined> };
      prepareData(): void;
    }

    /** `actor/creature/data.ts` and `actor/character/data.ts`. `attributes.speed` is early 7.x's. */
    interface ActorData {
      attributes: {
        speed?: { total: number; otherSpeeds?: { type: string; total?: number }[] };
        hp?: { value: number };
        /** A hazard's (`actor/hazard/data.ts`). `details` is HTML. */
        stealth?: { value: number | null; details?: string };
      };
      movement?: { speeds?: Record<string, { value: number } | null | undefined> };
      traits?: { size?: { value: string }; value?: string[] };
      initiative?: { statistic: string };
      /** `actor/familiar/data.ts`. */
      master?: { id: string | null };
      /** The ids of the items of its exploration activities. */
      exploration?: string[];
    }

    /** `item/base/document.ts`. 8.x keeps the choices under `flags.system`. */
    interface Item {
      actor: FoundryActor | null;
      name: string;
      system: { slug: string | null };
      /** `item/feat/document.ts`. */
      suppressed?: boolean;
      flags?: Partial<Record<"pf2e" | "system", { rulesSelections?: Choices }>> & { babele?: { originalName?: string } };
    }

    /** What the Cover and Follow the Expert effects ask for. */
    interface Choices {
      cover?: { level: string };
      followTheExpertSkill?: string;
    }

    /** `system/statistic/statistic.ts`. */
    interface Statistic {
      mod: number;
      base?: { slug: string };
      roll(args: {
        token: TokenDoc;
        skipDialog: boolean;
        createMessage: boolean;
        extraRollOptions: string[];
        callback(roll: CheckRoll, outcome: unknown, message: ChatMessage): void;
      }): Promise<CheckRoll | null>;
    }

    /** `actor/initiative.ts`. */
    interface Initiative {
      constructor: new (actor: Actor, options: { statistic: string; tiebreakPriority: number }) => Initiative;
      actor: Actor;
      tiebreakPriority: number;
      statistic: Statistic;
      roll(args: object): Promise<{ roll: CheckRoll } | null>;
    }

    /** `encounter/document.ts`. */
    class Encounter {
      combatants: Collection<Combatant>;
      rollInitiative(ids: string | string[], options?: InitiativeOptions): Promise<this>;
      setInitiative(id: string, value: number, statistic: string): Promise<void>;
    }

    interface InitiativeOptions {
      messageOptions?: { rollMode?: string; messageMode?: string };
      extraRollOptions?: string[];
      secret?: boolean;
    }

    /** `system/check/roll.ts`. */
    interface CheckRoll {
      total: number;
      dice: { total?: number }[];
      options: { type?: string };
    }

    /** `chat-message/data.ts`. Tokens are named by their UUIDs. */
    interface MessageFlags {
      context?: CheckContext;
      modifiers?: { slug: string; type: string; modifier: number; enabled: boolean; ignored: boolean; source?: string }[];
      origin?: { type: string; rollOptions?: string[] };
      casting?: object;
    }

    interface CheckContext {
      type: string;
      options?: string[];
      isReroll?: boolean;
      item?: string;
      origin?: { actor?: string; token?: string } | null;
      target?: { token?: string } | null;
    }

    /** `system/check/types.ts`. */
    interface RollContext {
      type?: string;
      options?: Set<string>;
      token?: TokenDoc | null;
      origin?: { token?: TokenDoc | null } | null;
      target?: { actor?: Actor; token?: TokenDoc | null } | null;
      dc?: { slug?: string | null; value: number; statistic?: object | null } | null;
    }

    /** `system/check/dialog.ts`. */
    interface CheckDialog {
      context: RollContext;
    }

    /** `game.pf2e` (`src/scripts/set-game-pf2e.ts`). */
    interface System {
      actions: Collection<{ slug: string; name: string }>;
      Check: { roll(check: object, context?: RollContext, ...rest: unknown[]): Promise<CheckRoll | null> };
      ConditionManager: { getCondition(slug: string): { toObject(): object } };
    }

    /** `canvas/token/aura/map.ts` and `renderer.ts`. */
    interface Auras extends Map<string, { textureContainer?: PIXI.Container | null }> {
      draw(): Promise<void>;
    }
  }

  interface ReadyGame {
    pf2e?: Pf2e.System;
  }

  /** `src/scripts/config/index.ts`. `ActorProxyPF2e` makes each actor from the class for its type. */
  interface CONFIG {
    PF2E?: { Actor: { documentClasses: Record<string, typeof Pf2e.ActorClass> } };
  }
}

declare module "fvtt-types/configuration" {
  /** dnd5e's are from `dice/basic-roll.mjs` and `documents/actor/actor.mjs` in 5.x. */
  interface FlagConfig {
    ChatMessage: {
      pf2e?: Pf2e.MessageFlags;
      dnd5e?: Dnd5e.About & { roll?: { type?: string; skillId?: string } };
    };
  }

  namespace Hooks {
    interface HookConfig {
      /** `system/check/check.ts`. */
      "pf2e.reroll": (oldRoll: Pf2e.CheckRoll) => void;
      renderCheckModifiersDialog: (dialog: Pf2e.CheckDialog) => void;
    }
  }
}

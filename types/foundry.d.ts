// What the module uses and the v13 typings lack. Each entry names the source that shows it.

import "fvtt-types/configuration";

declare global {
  /** v14 only (foundry-vtt-types 14, `client/client.d.mts`). */
  const _del: unknown;
  const _replace: (value: unknown) => unknown;

  /** A position as Foundry stores it: the token's top-left corner. `level` is v14's. */
  interface StealthPlace {
    x: number;
    y: number;
    elevation: number;
    level?: string;
  }

  /** The part of a movement that we read (foundry-vtt-types 14, `client/documents/token.d.mts`). */
  interface StealthMovement {
    chain: string[];
    method: string;
    origin: StealthPlace;
    passed: { waypoints: (StealthPlace & { action: string; intermediate: boolean })[] };
  }
}

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "stealth-bridge.enabled": boolean;
    "stealth-bridge.rules": string;
    "stealth-bridge.rulings": Record<string, string | number | boolean>;
    "stealth-bridge.lease": { tab?: string; user?: string };
    "stealth-bridge.serviceUrl": string;
    "stealth-bridge.pairings": Record<string, { url: string; token: string }>;
  }

  namespace Hooks {
    interface HookConfig {
      "stealth-bridge.switched": (enabled: boolean) => void;
      "stealth-bridge.settingsChanged": () => void;
      "stealth-bridge.leaseChanged": () => void;
      "stealth-bridge.verdictChanged": (
        observer: TokenDocument, target: TokenDocument, state: string | null, previous: string | null,
      ) => void;

      /** foundry-vtt-types 14, `client/hooks.d.mts`. */
      moveToken: (token: TokenDocument, movement: StealthMovement, operation: any, user: User) => void;

      /** dnd5e 5.3 and 6.0, `documents/actor/actor.mjs` and `documents/activity/{attack,mixin}.mjs`. */
      "dnd5e.preRollSkill": (config: any, dialog: any, message: any) => void;
      "dnd5e.rollSkill": (rolls: any[], data: { skill: string; subject: any }) => void;
      "dnd5e.rollToolCheck": (rolls: any[], data: { subject: any }) => void;
      "dnd5e.preRollAttack": (config: any, dialog: any, message: any) => void;
      "dnd5e.rollAttack": (rolls: any[], data: { subject: any }) => void;
      "dnd5e.postUseActivity": (activity: any, usage: any, results: any) => void;

      /** pf2e 7, `src/module/system/check/check.ts`. */
      "pf2e.reroll": (oldRoll: any, newRoll: any) => void;
    }
  }
}

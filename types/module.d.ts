// The module's own flags, settings and hooks. formats.md and scene-files.md in docs/developers describe the flags.

import "fvtt-types/configuration";

declare global {
  namespace Stealth {
    type State = "unnoticed" | "undetected" | "hidden" | "observed";

    /** Anyone can edit flags by hand, so each may hold anything else. What is `unknown` is checked where it is read. */
    interface Flags {
      sneak: unknown;
      seenBy: Verdict;
      pins: Record<string, unknown>;
      hints: Hints;
      deeds: Record<string, Deed>;
      initiative: Initiative;
      stats: Sheet;
      features: { give?: unknown; take?: unknown };
      terrain: unknown;
      vigilance: unknown;
      alertness: unknown;
      busy: unknown;
      dashing: unknown;
      patrol: { points?: Place[] };
      clue: { text?: string; focus?: string; dc?: number; trap?: unknown; rank?: unknown };
      marks: { v: number; token: string; scene: string; marks: unknown };
      /** The self-test's: on its scenes, and on what it writes to. */
      scratch: { scene: string; user: string };
      selftest: unknown;
      /** These three are a chat message's. */
      card: Card & { v: number; scene: string };
      used: Record<string, unknown>;
      secret: unknown;
    }

    interface Sneak {
      id: string;
      result?: unknown;
      holdingBreath?: unknown;
      perception?: unknown;
      fromSheet?: unknown;
    }

    interface Verdict {
      v: number;
      sneak: string;
      token: string;
      scene: string;
      at: Place;
      states: Record<string, unknown>;
      foundAt?: Record<string, unknown>;
      lastKnown?: Record<string, unknown>;
      rows?: unknown;
      unseenBy?: unknown;
    }

    /** A finding on a character's map, by its centre. */
    interface Mark {
      kind: "trap" | "door" | "clue";
      x: number;
      y: number;
      level?: string;
    }

    interface Hints {
      sneak?: string;
      attacking?: { default?: unknown; by?: Record<string, unknown> };
      attacked?: Hints["attacking"];
      perception?: { minimumDie?: number; minimumTotal?: number; mode?: string };
      always?: { attack?: unknown; perception?: unknown };
    }

    interface Deed {
      kind: string;
      [field: string]: unknown;
    }

    interface Initiative {
      statistic: string;
      total: number;
      die?: number;
      circumstance?: number;
    }

    /** What an adapter reads from an actor, and the `stats` flag that overrides it. */
    interface Sheet {
      wis?: number;
      proficiency?: number;
      perceptionProficiency?: number;
      passiveBonus?: number;
      perceptionMode?: string;
      perceptionDc?: number;
      stealth?: number;
      speed?: number;
      size?: string;
      senses?: Record<string, number | null>;
      acuity?: Record<string, string>;
      keen?: string[];
      conditions?: string[];
      features?: string[];
      editions?: Record<string, string>;
      object?: boolean;
      sightRange?: number;
      level?: number;
      perceptionRank?: number;
      rankToFind?: number;
      hazard?: boolean;
      searching?: boolean;
      hp?: number;
      playerCharacter?: boolean;
    }

    /** A key of the language files, and what fills it. */
    interface Line {
      code: string;
      args?: Record<string, Wordable>;
    }
    type Wordable = string | number | Line | (string | Line)[];

    interface Card {
      lines: Line[];
      buttons?: Button[];
      /** The first row is the header. */
      table?: Wordable[][] | null;
      /** Where its buttons act: by default, the scene on this screen. */
      scene?: string | null;
      /** Of a sign's card, which is rewritten as others notice. */
      key?: string;
    }

    /** How far a noise spreads: the centre of each space that it reaches, and the feet that it takes to get there. */
    interface Noise {
      at: [number, number, number, string | null];
      feet: number;
      size: number;
      spaces: [number, number, number][];
      /** For a GM only. */
      heard?: string[];
    }

    interface Button {
      label: Line;
      action: string;
      tokens?: string[];
      args?: Record<string, unknown>;
    }

    /** The options of a write, which Foundry hands to every client's hooks, with our marks on it. */
    interface Operation {
      isUndo?: boolean;
      "stealth-bridge"?: {
        /** Names the feed whose batch it is. */
        mark?: string;
        /** By token: the id of the sneak that it was meant for. */
        sneaks?: Record<string, string | null>;
        /** By token: the fields of the `seenBy` that its patch was meant for. */
        verdicts?: Record<string, Record<string, unknown> | undefined>;
        /** A move that nobody walked. */
        placed?: boolean;
        /** A walk that the service asked for. */
        asked?: boolean;
        /** A change of the tracker that the flags already account for. */
        settled?: boolean;
        probe?: boolean;
      };
    }
  }
}

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "stealth-bridge.enabled": boolean;
    "stealth-bridge.rules": string;
    "stealth-bridge.rulings": Record<string, string | number | boolean>;
    "stealth-bridge.lease": { tab?: string; user?: string };
    "stealth-bridge.serviceUrl": string;
    "stealth-bridge.pairings": Record<string, { url: string; token: string }>;
    "stealth-bridge.playerMaps": boolean;
    "stealth-bridge.setupDismissed": boolean;
    "stealth-bridge.cautionsTold": string[];
    [outbox: `stealth-bridge.outbox-${string}`]: { witnesses?: unknown; requests?: unknown };
  }

  namespace Hooks {
    interface HookConfig {
      "stealth-bridge.mapsSwitched": () => void;
      "stealth-bridge.switched": (enabled: boolean) => void;
      "stealth-bridge.settingsChanged": () => void;
      /** What this screen leaves out may have changed. */
      "stealth-bridge.redrawn": () => void;
      "stealth-bridge.noiseMade": (scene: SceneDoc, noise: Stealth.Noise) => void;
      "stealth-bridge.leaseChanged": () => void;
      "stealth-bridge.indicatorChanged": () => void;
      "stealth-bridge.setupWanted": () => void;
      "stealth-bridge.verdictChanged": (
        observer: TokenDoc, target: TokenDoc, state: string | null, previous: string | null,
      ) => void;
    }
  }
}

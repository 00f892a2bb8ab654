// What is read of other modules. tests/standin/modules names the version and the files behind each.

import "fvtt-types/configuration";

declare global {
  namespace Modules {
    /** Foundry's settings, for keys that are not ours. */
    interface Settings {
      settings: Map<string, unknown>;
      get(namespace: string, key: string): unknown;
    }

    /** A token's stored data, as Wall Height reads it. */
    interface TallToken {
      elevation: number;
      width: number;
      height: number;
      texture?: { scaleX?: number; scaleY?: number };
      flags: { "wall-height"?: { tokenHeight?: unknown }; levelsautocover?: { ducking?: boolean } };
    }

    /** A UUID if it is attached; else a place, or the name of another effect. */
    type SequencerEnd = string | { uuid?: string } | false | undefined;

    interface SequencerEffect {
      visible: boolean;
      data: { source: SequencerEnd; target: SequencerEnd };
    }

    /** `tokenDocument` is a placeable, despite its name. */
    interface PatrolGame {
      patrol?: { _patrol?: { tokens: { tokenDocument: TokenObject; alerted: boolean }[] } };
    }
  }

  var Sequencer: { EffectManager: { effects: Modules.SequencerEffect[] } } | undefined;
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      createSequencerEffect: (effect: Modules.SequencerEffect) => void;
      diceSoNiceMessagePreProcess: (messageId: string, interception: { willTrigger3DRoll: boolean }) => void;
      diceSoNiceRollStart: (
        messageId: string | null,
        context: { roll: { options?: Record<string, unknown> }; users: unknown[] | null; blind?: boolean },
      ) => void;
      prePatrolAlerted: (spotter: TokenObject, spotted: TokenObject) => boolean;
      prePatrolSpotted: (spotter: TokenObject, spotted: TokenObject) => boolean;
    }
  }
}

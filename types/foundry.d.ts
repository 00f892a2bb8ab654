// What the module uses of Foundry and the v13 typings lack. Each entry names the file of foundry-vtt-types 14 that
// shows it.

import "fvtt-types/configuration";

declare global {
  /** v14 only (`client/client.d.mts`). */
  const _del: unknown;
  const _replace: (value: unknown) => unknown;

  /** Foundry's types, with what is declared below. */
  type TokenDoc = FullTokenDocument;
  type SceneDoc = FullScene;
  type TokenObject = FullToken;

  namespace Stealth {
    /** A position as Foundry stores it: the token's top-left corner. `level` is v14's. */
    interface Place {
      x: number;
      y: number;
      elevation: number;
      level?: string;
    }

    type Waypoint = Partial<Place> & { action?: string; checkpoint?: boolean };

    /** The part of a movement that we read (`client/documents/token.d.mts`). */
    interface Movement {
      chain: string[];
      method: string;
      autoRotate: boolean;
      origin: Place;
      passed: { waypoints: (Place & { action: string; intermediate: boolean })[] };
    }

    /** A drag that has not been dropped (`client/canvas/placeables/token.d.mts`). */
    interface PlannedMovement {
      foundPath: Movement["passed"]["waypoints"];
    }

    /** v14 only (`client/documents/level.d.mts`). */
    interface Level extends Stored {
      id: string;
      parent: SceneDoc | null;
      isView: boolean;
      isVisible: boolean;
      elevation: { bottom: number | null; top: number | null };
    }

    /** v14's tab of the Placeables sidebar (`client/applications/sidebar/tabs/placeable-tab.d.mts`). */
    class PlaceableTab {
      collectionName: string;
      render(): Promise<unknown>;
      _prepareDirectoryContext(...args: unknown[]): Promise<PlaceableList & { groups?: PlaceableList[] }>;
    }

    /** `CONFIG.Token` and `CONFIG.Region` in v14 (`client/config.d.mts`). */
    interface PlaceableConfig {
      sidebar?: { applicationClass?: typeof PlaceableTab };
    }

    interface PlaceableList {
      entries?: { id: string }[];
    }

    /** v14's `foundry.documents` (`client/documents/_module.d.mts`). */
    interface Batching {
      modifyBatch(operations: object[]): Promise<unknown>;
    }

    /** `client/applications/hud/placeable-hud.d.mts`. */
    interface Hud {
      bind(object: TokenObject): Promise<void>;
    }

    /** Any document, for its stored data. */
    interface Stored {
      _source: object;
    }
  }
}

declare class FullTokenDocument extends TokenDocument {
  /** The typings allow null, for a token that is not created yet. The module reads the id of no such token. */
  get id(): string;
  /** `client/documents/token.d.mts`; `attachments` is v14's. */
  move(waypoints: Stealth.Waypoint | Stealth.Waypoint[], options?: object): Promise<boolean>;
  attachments?: { regions: Iterable<RegionDocument> };
}

declare class FullScene extends Scene {
  get id(): string;
  /** v14 only (`common/documents/scene.d.mts`). */
  levels?: Collection<Stealth.Level>;
  /** pf2e's (`scene/document.ts`). */
  rulesBasedVision?: boolean;
}

declare class FullToken extends foundry.canvas.placeables.Token {
  /** `client/canvas/placeables/token.d.mts`. */
  ruler: foundry.canvas.placeables.tokens.BaseTokenRuler | null;
  movementAnimationPromise: Promise<void> | null;
  turnMarker: PIXI.Container | null;
  /** pf2e's (`canvas/token/object.ts`). */
  auras?: Pf2e.Auras;
}

declare module "fvtt-types/configuration" {
  interface DocumentClassConfig {
    Token: typeof FullTokenDocument;
    Scene: typeof FullScene;
  }

  interface PlaceableObjectClassConfig {
    Token: typeof FullToken;
  }

  interface AssumeHookRan {
    ready: never;
  }

  namespace Hooks {
    interface HookConfig {
      /** `client/hooks.d.mts`. */
      moveToken: (token: TokenDoc, movement: Stealth.Movement, operation: Stealth.Operation, user: User) => void;
    }
  }
}

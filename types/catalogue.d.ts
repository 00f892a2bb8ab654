// The shape of `scripts/core/catalogue.mjs`: all that the module knows of the rules.

declare namespace Stealth {
  interface Catalogue {
    rulings: Record<string, Ruling>;
    /** The first is played wherever no other names the game system in its `defaultFor`. */
    ruleSets: Record<string, RuleSet>;
  }

  interface Ruling {
    initial: string | number | boolean;
    choices?: string[];
    max?: number;
  }

  interface RuleSet {
    actions: Record<string, Action>;
    /** In the order of the help. */
    commands: Record<string, Command>;
    features: string[];
    /** Those that a sheet can list by name, beyond plain sight and hearing. */
    senses: string[];
    browser: BrowserRules;
  }

  interface Action {
    /** Players are refused. */
    gm: boolean;
    needsTokens: boolean;
    /** It starts a sneak. */
    hides: boolean;
    /** The arguments that only a GM may give. */
    gmArgs: string[];
  }

  interface Command {
    action: string;
    /** A key of the language files. */
    help: string;
    usage: string;
    gmUsage: string;
    /** Read left to right. */
    grammar: Slot[];
  }

  type Slot =
    /** `words` takes any of these, in any order, or none; `choice` takes exactly one. */
    | { kind: "words" | "choice"; meanings: Record<string, Record<string, unknown>> }
    /** An optional whole number. With `after`, that word must come before it. */
    | { kind: "number"; arg: string; min: number; max: number; after?: string | null }
    /** The rest as typed, which must not be empty. The word `off` gives "". */
    | { kind: "text"; arg: string; off?: string | null };

  /** What a browser must decide at once, since a hook cannot wait for the service. Every rule set has every key. */
  interface BrowserRules {
    /** The ids of the game systems whose worlds play this rule set, unless the GM has chosen another. */
    defaultFor: string[];

    /**
     * By action: what is done while no service answers. `check` is rolled, and stored as a deed of the kind `deed`, or
     * with none as a new sneak. `told` is the key of the confirmation. Any other action waits for the service.
     */
    offline: Record<string, { check: string | null; deed: string | null; told: string }>;

    /** An attack, spell or other act is noted as a deed only for a token that has one of these flags. */
    deedsCountWith: string[];
    /** These kinds of deed can be heard, so they are noted for any token, unless the `reactions` ruling is `never`. */
    noisyDeeds: string[];
    /** The actions that take a place as `to`. Where an order has none, the user clicks one. */
    placeActions: string[];

    /** An unfound NPC's attack is posted in public, unless it has one of these conditions or features. */
    unseenAttackConditions: string[];
    unseenAttackFeatures: string[];

    /** A clue can ask for a least proficiency in Perception. */
    cluesHaveRanks: boolean;
    /** Each token's `initiative` flag follows the tracker. */
    readsInitiative: boolean;
    /** The statistic that a sneaking token rolls for initiative. Whoever rolls it starts to sneak. */
    sneakingInitiative: string | null;
    /** Once the encounter has begun, a number typed over an initiative leaves the flag as it is. */
    initiativeFixedOnceBegun: boolean;

    /**
     * By the slug of a game system's action: the kind of deed that its check becomes, whoever rolls it, with `total`,
     * `targets` and, if the action has one, `variant`. A roll that the service asks for with such a deed is made as the
     * first action that is listed for it.
     */
    checkDeeds: Record<string, string>;
    /** The same for an action that posts a card and rolls nothing. The deed has `targets`. */
    cardDeeds: Record<string, string>;
    /** Actions that are no deed at all. One that none of these three keys lists is the deed `act`. */
    quietActions: string[];

    /** Outside an encounter, a token sneaks for as long as its sheet shows one of these. */
    sneakSigns: SneakSign[];
    /** One of these starts a sneak when the token joins an encounter. */
    sneakSignsEnteringCombat: SneakSign[];
    /** One of these starts a sneak when its encounter ends. */
    sneakSignsLeavingCombat: SneakSign[];
  }

  /**
   * What a pf2e sheet can show: the exploration activity, Follow the Expert in Stealth, Legendary Sneak beside any
   * exploration activity, Stealth chosen for initiative, and the Invisible condition on an NPC that no player owns.
   */
  type SneakSign = "avoid-notice" | "follows-stealth" | "legendary-sneak" | "stealth-initiative" | "invisible-npc";
}

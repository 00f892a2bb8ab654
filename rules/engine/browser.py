"""What a browser must decide at once, since Foundry's hooks cannot wait for the service. The catalogue carries it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.model.outcome import Check


@dataclass(frozen=True, slots=True)
class Offline:
    """What the module does for an action while no service answers."""

    check: Check | None
    deed: str | None  # the kind that the roll is stored as; with none, it is stored as a new sneak
    told: str  # the code of the confirmation


@dataclass(frozen=True, slots=True, kw_only=True)
class InBrowser:
    """A rule's share of it. The shares of a rule set are added up. `types/catalogue.d.ts` says what each key means."""

    default_for: Sequence[str] = ()
    offline: Mapping[str, Offline] = field(default_factory=dict)
    deeds_count_with: Sequence[str] = ()
    noisy_deeds: Sequence[str] = ()
    place_actions: Sequence[str] = ()
    unseen_attack_conditions: Sequence[str] = ()
    unseen_attack_features: Sequence[str] = ()
    clues_have_ranks: bool = False
    reads_initiative: bool = False
    sneaking_initiative: str | None = None
    initiative_fixed_once_begun: bool = False
    check_deeds: Mapping[str, str] = field(default_factory=dict)
    card_deeds: Mapping[str, str] = field(default_factory=dict)
    quiet_actions: Sequence[str] = ()
    sneak_signs: Sequence[str] = ()
    sneak_signs_entering_combat: Sequence[str] = ()
    sneak_signs_leaving_combat: Sequence[str] = ()

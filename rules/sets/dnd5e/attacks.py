"""Unseen attackers have advantage, unseen targets give disadvantage, and an attack or a spoken spell ends hiding."""

from collections.abc import Sequence

from rules.engine.context import Context
from rules.engine.hooks import HINTS, ON_DEED
from rules.engine.pair import TRACKS_EVERYONE, Game
from rules.engine.parts import Question, Rule
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.model.events import Act, Deed
from rules.model.lines import say
from rules.model.outcome import Hints, Tags
from rules.model.scene import State, Token
from rules.sets.dnd5e.invisibility import counts_as_invisible

# Whether a sneak's attack gives it away.
ATTACK_GIVES_AWAY = Question[bool, [Place, Deed]]()
# Whether one that has given itself away goes on sneaking, since Foundry would draw it for eyes that cannot see it.
SNEAKS_ON = Question[bool, [Place]]()


def _counts_for_everyone(game: Game) -> bool:
    return game.rulings.unseen_attackers == "everyone"


def _hints(hints: Hints | None, scene: Queries, token: Token) -> Hints | None:
    if token.sneak is None and (token.off_stage or not _counts_for_everyone(scene.game)):
        return hints
    states = scene.last_states(token.id) or {}
    plain: dict[str, Sequence[str]] = {observer: () for observer, state in states.items() if state is State.OBSERVED}
    sneak = token.sneak.id if token.sneak else None
    return Hints(sneak, attacking=Tags(["advantage"], plain), attacked=Tags(["disadvantage"], plain))


def give_away(context: Context, token: Token) -> None:
    if not context.rules.answer(SNEAKS_ON, counts_as_invisible(token, context.game), context.fresh_place(token)):
        context.stop_sneaking(token)
        return
    for observer in () if token.off_stage else context.open_states(token):
        if observer not in token.pins:
            in_passing = context.tokens[observer].is_bystander
            context.find(observer, token.id, say("how.gave-itself-away"), in_passing=in_passing)


def _note_deed(context: Context, token: Token, deed: Deed) -> None:
    """A deed from before the latest Hide, as after an outage, does nothing."""
    is_loud = deed.kind == Act.ATTACK or (deed.kind == Act.SPELL and deed.verbal)
    if not is_loud or token.sneak is None or deed.sneak != token.sneak.id:
        return
    features, place = list[str](), context.place_as_known(token, ())
    if deed.kind == Act.SPELL or context.rules.answer_noting(features, ATTACK_GIVES_AWAY, True, place, deed):
        give_away(context, token)
    else:
        thanks_to = [say(f"feature.{feature}") for feature in features]
        context.tell_keeper(token, say("card.stays-hidden", name=token.name, features=thanks_to))


RULE = Rule(
    HINTS.changed_by(_hints),
    TRACKS_EVERYONE.changed_by(lambda tracks, game: tracks or _counts_for_everyone(game)),
    ON_DEED.runs(_note_deed),
)

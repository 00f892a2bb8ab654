"""A real rule set that leaves a trace of each deed and finding, and fails on demand."""

from rules.common.clues.records import FoundClues
from rules.engine.hooks import JUDGE, ON_DEED, ON_FINDING, UPKEEP
from rules.engine.parts import RuleSet
from rules.model.lines import say
from rules.sets import RULE_SETS


class InjectedError(Exception):
    pass


class Spy:
    def __init__(self, name):
        real = RULE_SETS[name]
        self.failing = set()  # scenes
        self.ever_failing = set()
        self.findings = set()

        def on_deed(context, token, deed):
            # The memory is stored in the same write as the deed's other consequences. A deed's `dc` is its number.
            marks, mark = context.recall(FoundClues, token.id).clues, f"deed {deed.dc}"
            context.remember(FoundClues(marks | {f"{mark} twice" if mark in marks else mark}), token.id)
            context.tell_gm(say("deed", number=deed.dc))

        def on_finding(context, observer, target):
            self.findings.add((context.scene.settings.name, observer.id, target.id, target.sneak.id))

        def judge(context, place, observers):
            """In Pathfinder an observer can locate a sneak without a finding."""
            states, target = real[JUDGE](context, place, observers), place.token
            scene = context.scene.settings.name
            self.findings.update((scene, id, target.id, target.sneak.id) for id in states if states[id].is_located)
            return states

        def upkeep(context):
            if (scene := context.scene.settings.name) in self.failing:
                self.ever_failing.add(scene)
                raise InjectedError
            for sneak in context.sneaks():  # Point Out passes a finding on
                told = context.knowledge(sneak.id).pointed_out_to
                self.findings.update((scene, observer, sneak.id, sneak.sneak.id) for observer in told)

        first, last = [ON_FINDING.runs(on_finding), UPKEEP.runs(upkeep)], [ON_DEED.runs(on_deed)]
        if name == "pf2e":
            last.append(JUDGE.filled_by(judge))
        self.rules = RuleSet(name, [*first, *real.parts, *last], real.rows)

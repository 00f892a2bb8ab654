"""A real rule set that leaves a trace of each deed and finding, and fails on demand."""

from copy import copy

from rules.model.lines import say
from rules.sets import RULE_SETS


class InjectedError(Exception):
    pass


class Spy:
    def __init__(self, name):
        real = RULE_SETS[name]
        self.rules = copy(real)
        self.failing = set()  # scenes
        self.ever_failing = set()
        self.findings = set()

        def on_deed(table, token, deed):
            real.on_deed(table, token, deed)
            # The memory is stored in the same write as the deed's other consequences. A deed's `dc` is its number.
            marks, mark = table.memory(token.id).clues, f"deed {deed.dc}"
            marks.add(f"{mark} twice" if mark in marks else mark)
            table.journal.tell_gm(say("deed", number=deed.dc))

        def on_finding(table, observer, target):
            self.findings.add((table.scene.settings.name, observer.id, target.id, target.sneak.id))
            real.on_finding(table, observer, target)

        def judge(place):
            """In Pathfinder an observer can locate a sneak without a finding."""
            states, target = real.judge(place), place.token
            scene = place.table.scene.settings.name
            self.findings.update((scene, id, target.id, target.sneak.id) for id in states if states[id].is_located)
            return states

        def upkeep(table):
            if (scene := table.scene.settings.name) in self.failing:
                self.ever_failing.add(scene)
                raise InjectedError
            real.upkeep(table)

        self.rules.on_deed, self.rules.on_finding, self.rules.upkeep = on_deed, on_finding, upkeep
        if name == "pf2e":
            self.rules.judge = judge

"""One game night: what people do, the steps of each machine and the faults, in an order that a seed picks."""

from random import Random

from bridge.live.flag_writer import LONGEST_RETRY_SECONDS
from tests.simulation.checks import Checks, deeds_told
from tests.simulation.foundry import Foundry
from tests.simulation.module import Link, Tab
from tests.simulation.spy import Spy
from tests.simulation.table import Table

STAGES = ("service", "link", "foundry")


class Night:
    def __init__(self, seed, accepts=()):
        self.accepts = accepts
        dice = self.dice = Random(seed)
        self.foundry = Foundry()
        fifth_edition = dice.choice(["homebrew", "homebrew", "dnd5e-2014", "dnd5e-2024"])
        self.spy = Spy("pf2e" if seed % 5 == 4 else fifth_edition)
        self.options = {"reroll": dice.choice(["ask", "auto"]), "stopWhenFound": seed % 3 == 0}
        self.options["tellWhenFound"] = dice.choice(["never", "seen", "always"])
        self.options["reactions"] = dice.choice(["ask", "ask", "auto"])
        self.table = Table(dice, self.foundry)
        self.tab = self.table.tab = Tab(self.foundry, self.table)
        self.checks = Checks(self.foundry, self.table, self.spy)
        self.stalled = set()
        faults = [self.lose_service, self.reload, self.stall, self.reject, self.give_up, self.break_rules]
        faults.append(self.leave_owing)
        # A night with few kinds of fault reaches states that a night with all of them would wipe out.
        self.faults = dice.sample(faults, dice.randint(1, len(faults)))

    def play(self, turns):
        for _ in range(turns):
            if self.dice.random() < 0.25:
                self.dice.choice(self.faults)()
            if self.dice.random() < 0.2:
                self.stalled.clear()
            if self.dice.random() < 0.4:
                self.connect()
            self.table.act()
            for _ in range(self.dice.choice([0, 2, 5, 20])):
                self.step(self.dice.choice(STAGES))

    def step(self, stage):
        link = self.tab.link
        if stage in self.stalled:
            return
        if stage == "foundry":
            self.foundry.answer()
        elif stage == "link":
            self.tab.receive()
        elif link:
            link.serve()
            if self.dice.random() < 0.3:
                link.pass_second()
        self.tab.work()

    def connect(self):
        if self.tab.link is None and not self.tab.batches:
            self.tab.lead(Link(self.spy.rules, self.options, self.accepts))

    def lose_service(self):
        """Killed, or its link cut, or led anew after a change of settings: all that is on the link is lost."""
        if link := self.tab.link:
            self.checks.errors_are_told_once(link)
        self.tab.link = None

    def reload(self):
        """Or the leading tab is closed, and another leads when there is one."""
        self.lose_service()
        while self.foundry.requests:
            self.foundry.answer(reject=self.dice.random() < 0.3)
        self.tab.reload()

    def leave_owing(self):
        """Just after a write that calls for a roll, which chance alone would seldom hit."""
        scene = self.dice.choice(list(self.foundry.scenes))
        for token in self.foundry.scenes[scene]["token"].values():
            self.table.command(scene, token, "object")
        for _ in range(100):
            debt = self.foundry.outboxes.get(scene)
            if debt and any(request["kind"] == "roll" for request in debt["requests"]):
                break
            self.step(self.dice.choice(STAGES))
        for _ in range(self.dice.randint(0, 3)):
            self.step("foundry")
        self.reload()

    def stall(self):
        self.stalled.add(self.dice.choice(STAGES))

    def reject(self):
        self.foundry.answer(reject=True)
        self.tab.work()

    def give_up(self):
        """The tab has waited too long for a write, which may still land."""
        self.tab.is_impatient = True
        self.tab.work()

    def break_rules(self):
        self.spy.failing = set() if self.spy.failing else {self.dice.choice(list(self.foundry.scenes))}

    def calm_down(self):
        """No more faults but a failing rule, until nothing more happens."""
        self.stalled.clear()
        tab, quiet_seconds = self.tab, 0
        for _ in range(5000):
            self.connect()
            if tab.link and not (
                tab.link.up or tab.link.down or tab.batches or tab.late_writes or self.foundry.requests
            ):
                if (quiet_seconds := quiet_seconds + 1) > LONGEST_RETRY_SECONDS:
                    return
                tab.link.pass_second()
            else:
                quiet_seconds = 0
                for stage in STAGES:
                    self.step(stage)
        raise AssertionError("The service and the tab never fall quiet")

    def check(self):
        """First with any failing scene still failing, then after it has been mended and touched."""
        self.calm_down()
        failed = (self.spy.ever_failing | self.spy.failing) & self.foundry.scenes.keys()
        self._check_scenes(self.foundry.scenes.keys() - failed)
        self.spy.failing = set()
        for scene in sorted(failed):
            self.table.door(scene, None)
        self.calm_down()
        self._check_scenes(failed)
        self.checks.errors_are_told_once(self.tab.link)

    def _check_scenes(self, scenes):
        # A write that was given up may land after all, and a second try that never ends takes its place in the outbox.
        for link, scene, requests in self.tab.given_up:
            if link is not self.tab.link:
                self.checks.may_lack_sign.update((scene, each.get("key")) for each in requests)
                self.checks.may_lack_card.update(deeds_told(requests))
                self.checks.may_lack_roll.update((scene, each["token"]) for each in requests if each["kind"] == "roll")
        # A service that starts afresh does not know which deeds of a token were judged while it was deleted.
        for link, flags in self.table.revived:
            if link is not self.tab.link and isinstance(flags.get("deeds"), dict):
                self.checks.may_repeat_card.update(flags["deeds"])
        for scene in sorted(scenes):
            self.checks.every_sneak_is_judged_where_it_stands(scene)
            self.checks.every_roll_counted_once(scene)
            self.checks.every_trap_is_sprung_once_at_most(scene)
            self.checks.every_roll_asked_for_is_made_once(scene, self.options)
            self.checks.every_sign_has_one_card(scene)
            self.checks.a_fresh_service_has_nothing_to_do(scene, self.options)

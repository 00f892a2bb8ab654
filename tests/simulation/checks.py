"""What must hold at every moment, and what must hold once the faults have stopped."""

from collections import Counter

from bridge.net.module_side import stored_flags
from tests.simulation.foundry import VAULT_X, sneak_id, verdict_of
from tests.simulation.module import Link


def deeds_told(requests):
    lines = [line for request in requests for line in request.get("lines", ())]
    return [line["args"]["number"] for line in lines if line["code"] == "deed"]


def memory_of(token):
    memory = stored_flags(token).get("memory")
    return memory if isinstance(memory, dict) and memory.get("of") == token["_id"] else {}


def changes(before, after):
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return before, after
    keys = [key for key in before | after if before.get(key) != after.get(key)]
    return {key: changes(before.get(key), after.get(key)) for key in keys}


class Checks:
    def __init__(self, foundry, table, spy):
        self.foundry, self.table, self.spy = foundry, table, spy
        self.may_lack_card, self.may_repeat_card = set(), set()  # deeds
        self.may_lack_roll = set()  # (scene, token)
        self.may_lack_sign = set()  # (scene, key)
        self.recorded = {}  # (scene, token, sneak, rolls): the observers that the world says have found it
        self.patrolling = set()  # (scene, token)
        self.clues = {}  # (scene, token): what the world says it has found, been told of and rolled against
        foundry.hooks.append(self._on_change)

    def _on_change(self, scene, kind, id, **details):
        if kind == "token" and (token := self.foundry.find(scene, id)):
            self._nobody_sees_it_unfound(scene, token)
            self._its_findings_stay(scene, token)
            self._its_clues_stay_and_are_marked_only_once_told(scene, token)
            self._its_patrol_stays(scene, token)
            if details.get("asked"):
                self._it_was_walked_as_told(scene, token, details["path"])

    def _its_patrol_stays(self, scene, token):
        """Nobody clears one in these nights."""
        key = scene, token["_id"]
        if "patrol" in stored_flags(token):
            self.patrolling.add(key)
        assert "patrol" in stored_flags(token) or key not in self.patrolling - self.table.tampered, f"{key} lost it"

    def _it_was_walked_as_told(self, scene, token, path):
        assert scene in self.table.patrolled, "walked with no command"
        assert all((point["x"] >= VAULT_X) == (token["name"] == "ghost") for point in path), "walked through a wall"

    def _its_clues_stay_and_are_marked_only_once_told(self, scene, token):
        flag, key = stored_flags(token).get("marks"), (scene, token["_id"])
        if isinstance(flag, dict) and (flag.get("scene"), flag.get("token")) == key:
            for mark in flag["marks"]:
                assert (scene, {"door": "wall:secret", "trap": "wall:wire"}[mark["kind"]]) in self.table.clues_told
        memory = memory_of(token) if memory_of(token).get("scene") == scene else {}
        fields = ("clues", "clues_told", "clue_rolls")
        known = {(field, clue) for field in fields for clue in memory.get(field, ()) if clue.startswith("wall:")}
        assert ("clues", "wall:hoard") not in known or token["x"] >= VAULT_X, "a clue is found through the vault"
        assert key in self.table.tampered or self.clues.get(key, set()) <= known, f"a recorded clue of {key} is lost"
        self.clues[key] = known

    def every_trap_is_sprung_once_at_most(self, scene):
        lines = [line for card in self.foundry.cards if card["scene"] == scene for line in card["lines"]]
        assert sum(line["code"] == "clues.card.sprung" for line in lines) <= 1

    def _nobody_sees_it_unfound(self, scene, token):
        for observer, state in (verdict_of(scene, token) or {"states": {}})["states"].items():
            watcher = self.foundry.find(scene, observer)
            if watcher and state in ("observed", "hidden"):
                assert (watcher["x"] >= VAULT_X) == (token["x"] >= VAULT_X), f"{observer} sees through the vault"
                assert (scene, observer, token["_id"], sneak_id(token)) in self.spy.findings, "drawn, but never found"

    def _its_findings_stay(self, scene, token):
        table, sneak = self.table, sneak_id(token)
        excused, key = table.may_forget[scene], (scene, token["_id"], sneak)
        is_over = sneak is None or key in table.attacked_in or table.hides.get(key[:2], sneak) != sneak
        if is_over or "all" in excused or key[:2] in table.tampered:
            return
        hiding = memory_of(token).get("hiding", {})
        found = set(hiding.get("found", ())) if hiding.get("sneak") == sneak else set()
        # In Pathfinder a sneak goes on through a Hide or a Sneak, which may shake a finder off once it is judged.
        judged = memory_of(token).get("clues", ())
        key += (sum(f"deed {number}" in judged for number in table.shaking_off),)
        assert self.recorded.get(key, set()) - excused <= found, f"a recorded finding of {key} is lost"
        self.recorded[key] = found

    def every_sneak_is_judged_where_it_stands(self, scene):
        for token in self.foundry.scenes[scene]["token"].values():
            if sneak_id(token) is not None:
                verdict = verdict_of(scene, token)
                assert verdict, f"{token['_id']} has no verdict"
                assert (verdict["at"]["x"], verdict["at"]["y"]) == (token["x"], token["y"]), token["_id"]

    def a_fresh_service_has_nothing_to_do(self, scene, options):
        link = Link(self.spy.rules, options)
        link.snapshot(self.foundry.scenes[scene])
        while link.up:
            link.serve()
        said = [each for each in link.down if each["type"] != "problem" or "internal" in each["line"]["code"]]
        stored = self.foundry.scenes[scene]["token"]
        writes = [
            (write, stored_flags(stored[id]))
            for each in said
            for write in each.get("writes", ())
            if (id := write["token"])
        ]
        assert said == [], [changes(flags, flags | write.get("flags", {})) for write, flags in writes] or said

    def every_roll_counted_once(self, scene):
        table, told = self.table, Counter(deeds_told(self.foundry.cards))
        for id, token in self.foundry.scenes[scene]["token"].items():
            if (scene, id) in table.tampered:
                continue
            assert not stored_flags(token).get("deeds"), f"{id} has a deed left"
            deeds = [number for number, doer in table.deeds.items() if doer == (scene, id)]
            judged = {mark for mark in memory_of(token).get("clues", ()) if mark.startswith("deed")}
            assert judged == {f"deed {number}" for number in deeds}, id
            for number in deeds:
                least, most = number not in self.may_lack_card, 1 + (f"deed{number}" in self.may_repeat_card)
                assert least <= told[number] <= most, f"deed {number} was told {told[number]} times"
            if (scene, id) in table.hides and "all" not in table.may_forget[scene]:
                hide = table.hides[scene, id]
                expected = None if (scene, id, hide) in table.attacked_in else hide
                # Pathfinder's Hide is a deed, from which the service starts a sneak of its own.
                if expected or table.shaking_off.isdisjoint(deeds):
                    assert sneak_id(token) == expected, f"{id} has lost its Hide"

    def every_roll_asked_for_is_made_once(self, scene, options):
        made = Counter(self.table.requests_made)
        for id, token in self.foundry.scenes[scene]["token"].items():
            if (scene, id) not in self.table.tampered:
                assert all(times == 1 for roll, times in made.items() if roll[:2] == (scene, id)), f"{id} rolled twice"
                memory = memory_of(token)
                waits = options["reroll"] == "auto" and memory.get("hiding", {}).get("reroll_waits")
                assert not waits or (scene, id) in self.may_lack_roll, f"{id} still waits for its roll"

    def every_sign_has_one_card(self, scene):
        told, table = Counter(card["key"] for where, card in self.foundry.signs if where == scene), self.table
        for id, token in self.foundry.scenes[scene]["token"].items():
            if (scene, id) in table.tampered or memory_of(token).get("scene") != scene:
                continue
            for key in filter(None, map(memory_of(token).get, ("sign", "fight"))):
                assert told[key] or (scene, key) in self.may_lack_sign, f"the GM was never told of {key}"
            assert told[f"body:{id}"] <= table.falls[scene, id], f"the body of {id} gave a card too many"

    def errors_are_told_once(self, link):
        errors = [scene for scene, code in link.problems if code in ("link.internal-error", "link.bad-message")]
        assert len(errors) == len(set(errors)) and set(errors) <= self.spy.ever_failing, link.problems

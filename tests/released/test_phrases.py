"""A stored card holds codes and their arguments, and is worded anew each time that the chat log is opened."""

import pytest

from tests.browser.harness.world import SHIPPED_MODULE
from tests.released.replay import fixture, placeholders


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_code_of_a_released_card_is_still_worded_from_the_arguments_that_it_has(language):
    today = placeholders(*(SHIPPED_MODULE / "lang" / language).glob("*.json"))
    released = fixture("phrases.json")
    assert [code for code in released if code not in today] == []
    assert {code: today[code] for code in released if not set(today[code]) <= set(released[code].split())} == {}

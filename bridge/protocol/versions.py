"""Compares the versions of the module and the service, which are released together."""

import re
from enum import StrEnum

from bridge import VERSION


class Age(StrEnum):
    """A module's version, beside the service's."""

    OLDER = "older"
    SAME = "same"
    NEWER = "newer"


def age_of(version: str) -> Age | None:
    """None for a text that is not one of our versions, as another program's may be."""
    if not re.fullmatch(r"[0-9]{1,6}\.[0-9]{1,6}\.[0-9]{1,6}", version):
        return None
    theirs, ours = ([int(number) for number in each.split(".")[:3]] for each in (version, VERSION))
    return Age.OLDER if theirs < ours else Age.NEWER if theirs > ours else Age.SAME

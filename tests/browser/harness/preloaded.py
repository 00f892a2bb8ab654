"""What every forked service starts with."""

import gc

import pytest  # noqa: F401  (multiprocessing imports the parent's main script in each child)

import bridge.server  # noqa: F401
from rules.engine import warm_up

warm_up()
gc.freeze()  # or each child's first collection would copy all of it

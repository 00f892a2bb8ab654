"""The heat map: what a token would need in order to stay hidden in each space, and the best way to one of them."""

from rules.heat.command import MOST_JOBS, MOST_SPACES, RULE

__all__ = ["MOST_JOBS", "MOST_SPACES", "RULE"]

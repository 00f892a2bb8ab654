"""One file to a sense. Where the games differ, the file has a `FIFTH_EDITION` and a `PATHFINDER` form of it."""

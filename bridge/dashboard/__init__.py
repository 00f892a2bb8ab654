"""The GM's dashboard: its routes, and what it is told of a scene. The page itself is in `static`."""

"""Speed and memory, as ratios within one run. `docs/developers/performance.md` has the method and the figures."""

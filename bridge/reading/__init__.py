"""The one place that turns Foundry's data, live or from a file, into the values of `rules.scene`."""

"""The scene, events, outcomes and lines, as plain values."""

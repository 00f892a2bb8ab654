"""A GM's gestures in crowded scenes, raced against the release. Start at `__main__.py`."""

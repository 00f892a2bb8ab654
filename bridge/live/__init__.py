"""One live model for each linked world: messages in, messages out, with no socket in sight."""

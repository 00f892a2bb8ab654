"""How much input we take. Each limit is far above what a real game brings."""

import rules.model.bounds as bounds

# In one scene.
MAX_WALLS = 100_000
MAX_LIGHTS = 5_000
MAX_TOKENS = bounds.MAX_TOKENS
MAX_REGIONS = 5_000
MAX_TILES = 50_000
MAX_LEVELS = 500

MAX_COORDINATE = bounds.MAX_COORDINATE
MAX_REGION_POINTS = 100_000
MAX_TEXT = 100_000  # characters in a clue or a focus

# In one file. A Universal VTT map embeds its picture, which is one long value.
MAX_FILE_BYTES = 512 * 1024 * 1024
MAX_FILE_VALUES = 10_000_000
MAX_NESTING = 64
MAX_REHEARSAL_BYTES = 128 * 1024 * 1024  # as the dashboard keeps it; and each of its pictures

# On the link.
MAX_MESSAGE_BYTES = 8 * 1024 * 1024
MAX_MESSAGES_PER_SECOND = 10_000  # of one link; those beyond wait
MAX_LINKS = 1_000
MAX_UNPAIRED_LINKS = 64  # that have yet to say hello; further ones must say it at once
MAX_HELLO_BYTES = 64 * 1024
MAX_SCENES = 100  # of one world at a time
MAX_PART_DOCUMENTS = 500
MAX_WAYPOINTS = 2_000

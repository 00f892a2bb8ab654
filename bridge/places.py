"""Where our files are."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
# A wheel has the module inside the package; a checkout has it beside.
MODULE_FOLDER = next(
    folder for folder in (_PACKAGE / "foundry-module", _PACKAGE.parent / "foundry-module") if folder.is_dir()
)


def home_folder() -> Path:
    """Holds the pairings, which are all that the service stores."""
    named = os.environ.get("STEALTH_BRIDGE_HOME")
    return Path(named) if named else user_data_path("stealth-bridge", appauthor=False)

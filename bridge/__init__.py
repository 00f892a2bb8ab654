"""The service around the rules: Foundry's data, the link, the server and the command line."""

from pathlib import Path

VERSION = "0.2.0"

_PACKAGE = Path(__file__).parent
# A wheel has the module inside the package; a checkout has it beside.
MODULE_FOLDER = next(
    folder for folder in (_PACKAGE / "foundry-module", _PACKAGE.parent / "foundry-module") if folder.is_dir()
)

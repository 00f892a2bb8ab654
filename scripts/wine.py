"""Builds the Windows zip, and uses it under Wine as a GM would. For Debian on x86-64. Its arguments go to pytest."""

import shutil
import sys

from environment import prepare
from test import fetch_chromium, fetch_debian_package, fetch_node_packages, run

PACKAGES = {"wine": ("wine64", "wine"), "x86_64-w64-mingw32-ld": ("binutils-mingw-w64-x86-64",)}


def main() -> int:
    prepare("test")
    for program, packages in PACKAGES.items():
        if not (shutil.which(program) or all(map(fetch_debian_package, packages))):
            sys.exit(f"{program} is not installed. On Debian: apt-get install {' '.join(packages)}")
    if not (fetch_node_packages() and fetch_chromium()):
        sys.exit("Could not fetch what the checks need; the cause is above.")
    return 0 if run("python", "-m", "pytest", "-v", "tests/wine/check_download.py", *sys.argv[1:]) else 1


if __name__ == "__main__":
    sys.exit(main())

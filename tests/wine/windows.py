"""A Russian Windows, as far as Wine can play one."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from contextlib import contextmanager
from pathlib import Path

USER = "Мастер игры"
PATIENCE = 600
"""Seconds: a first start compiles the kernel."""
# Root writes anywhere, unless it gives that power up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
# pydantic imports this function, and Wine 8 has it only under its older name.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Windows:
    def __init__(self, folder):
        self.drive = folder / "prefix/drive_c"
        self.profile = self.drive / "users" / USER
        self.app_data = self.profile / "AppData/Local"
        self._folder = folder
        self._visits = folder / "visits"
        self.variables = {
            "PATH": os.defpath,
            "HOME": str(folder),
            "USER": USER,
            "LC_ALL": "ru_RU.UTF-8",
            "LOCPATH": str(folder),
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            # numpy needs the download's own ucrtbase, which is what Windows has.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d;ucrtbase=n,b",
        }

    def boot(self):
        self._visits.write_text("")
        if not self.drive.exists():
            self._install()
        # Started by a test's own command, Wine's services would hold that command's pipes open.
        self._quietly("wineserver", "--persistent")
        self._quietly("wineboot")

    def _install(self):
        # Wine goes by the locale's name, and needs only that it exists and is UTF-8.
        (self._folder / "ru_RU.UTF-8").symlink_to("/usr/lib/locale/C.utf8")
        self._quietly("wineboot", "--init")
        self._quietly("winecfg", "-v", "win10")
        exports, library = self._folder / "exports.def", self.drive / "windows/system32/bcryptprimitives.dll"
        exports.write_text(RANDOM_BYTES)
        if not library.exists():
            self._quietly("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, exports)
        browser = self._folder / "browser"
        browser.write_text(f"#!/bin/sh\necho \"$1\" >> '{self._visits}'\n")
        browser.chmod(0o755)
        self._quietly("wine", "reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", browser)
        self.shut_down()

    def shut_down(self):
        """Ends the programs of this Windows, and of no other."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.variables, check=False)

    def _quietly(self, *command):
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run([*AS_A_USER, *command], env=self.variables, check=True, **nowhere)

    def visits(self):
        """The addresses that Windows was asked to open in the user's browser."""
        return self._visits.read_text().split()

    def name(self, path):
        return "C:\\" + str(path.relative_to(self.drive)).replace("/", "\\")

    def _start(self, words, cwd, variables, **streams):
        # Ctrl-C reaches only the programs whose own terminal it is typed in.
        session = ["setsid"] if streams["stdin"] == subprocess.PIPE else ["setsid", "--ctty"]
        named = (self.name(word) if isinstance(word, Path) else word for word in words)
        command = [*session, *AS_A_USER, "wine", *named]
        environment = self.variables | variables
        return subprocess.Popen(command, cwd=cwd or self.profile, env=environment, **streams)

    def piped(self, *words, cwd=None, **variables):
        """The exit status and the output. The input stays open and silent, so a program that waits on it fails."""
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with self._start(words, cwd, variables, **streams) as process:
            output = process.stdout.read().decode(errors="replace")
            return process.wait(PATIENCE), output

    def unread(self, *words):
        """The exit status and the errors of a program whose output goes to a reader that has left."""
        with self._start(words, None, {}, **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)) as process:
            process.stdout.close()
            return process.wait(PATIENCE), process.stderr.read().decode(errors="replace")

    @contextmanager
    def console(self, *words, cwd=None, **variables):
        """A window with a program in it. One that is still running at the end is killed, as by closing the window."""
        ours, its = pty.openpty()
        fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 200, 500, 0, 0))
        with self._start(words, cwd, variables, stdin=its, stdout=its, stderr=its) as process:
            try:
                yield Console(process, ours)
            finally:
                if process.poll() is None:
                    self.shut_down()
                    self.boot()
                os.close(ours)
                os.close(its)


class Console:
    def __init__(self, process, terminal):
        self.process, self._terminal, self._shown = process, terminal, b""

    @property
    def text(self):
        while select.select([self._terminal], [], [], 0.1)[0]:
            self._shown += os.read(self._terminal, 65536)
        # Wine draws a run of spaces by moving the cursor.
        spaced = re.sub(r"\x1b\[(\d+)C", lambda move: " " * int(move[1]), self._shown.decode(errors="replace"))
        return re.sub(r"\x1b\[[\d;?]*[A-Za-z]|\r", "", spaced)

    def wait_for(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while True:
            has_ended = self.process.poll() is not None
            if found := re.search(pattern, self.text):
                return found
            assert not has_ended and time.monotonic() < deadline, f"No {pattern} in:\n{self.text}"

    def press(self, keys):
        os.write(self._terminal, keys.encode())

    def status(self):
        """Once the program has ended by itself."""
        deadline = time.monotonic() + PATIENCE / 5
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"Still running:\n{self.text}"
            _ = self.text  # or a full terminal would hold the program up
        return self.process.returncode

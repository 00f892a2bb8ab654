"""Starts the real command in a process of its own, forked from one that has already loaded numba and the kernel."""

import multiprocessing
import os
import runpy
import sys
import tempfile
from pathlib import Path

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_context = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
if CAN_FORK:
    _context.set_forkserver_preload([f"{__package__}.preloaded"])


def start_command(arguments, variables, folder, output, *, errors=None, stdin=os.devnull):
    """What it prints is appended to the file `output`, and so are its errors unless they have a file of their own."""
    streams = {0: (stdin, "rb"), 1: (output, "ab"), 2: (errors or output, "ab")}
    process = _context.Process(target=_run, args=(arguments, {**os.environ, **variables}, folder, streams), daemon=True)
    process.start()
    return process


def run_command(arguments, variables, folder, stdin=b""):
    """Gives the exit status, the output and the errors."""
    with tempfile.TemporaryDirectory() as scratch:
        given, output, errors = (Path(scratch, name) for name in ("in", "out", "err"))
        given.write_bytes(stdin)
        process = start_command(arguments, variables, folder, output, errors=errors, stdin=given)
        process.join()
        return process.exitcode, output.read_bytes().decode(), errors.read_bytes().decode()


def _run(arguments, variables, folder, streams):
    os.environ.clear()
    os.environ.update(variables)
    os.chdir(folder)
    for number, (path, mode) in streams.items():
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), number)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115  (multiprocessing has closed it)
    sys.argv[1:] = arguments
    runpy.run_module("bridge", run_name="__main__")

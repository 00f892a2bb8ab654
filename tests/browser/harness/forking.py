"""Starts the real command in a process of its own, forked from one that has already loaded numba and the kernel."""

import multiprocessing
import os
import runpy
import sys

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_context = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
if CAN_FORK:
    _context.set_forkserver_preload([f"{__package__}.preloaded"])


def start_command(arguments, variables, folder, output):
    """What it prints is appended to the file `output`."""
    process = _context.Process(target=_run, args=(arguments, {**os.environ, **variables}, folder, output), daemon=True)
    process.start()
    return process


def _run(arguments, variables, folder, output):
    os.environ.clear()
    os.environ.update(variables)
    os.chdir(folder)
    with output.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv[1:] = arguments
    runpy.run_module("bridge", run_name="__main__")

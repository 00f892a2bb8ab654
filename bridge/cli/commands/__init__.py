"""One file for each command, with a `run(arguments, terminal)` that gives the exit status."""

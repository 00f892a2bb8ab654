"""One file for each of the command line's commands."""

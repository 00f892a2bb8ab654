"""The stealth rules, as synchronous code over plain data: no sockets, files, clocks or dice. Start at `engine`."""

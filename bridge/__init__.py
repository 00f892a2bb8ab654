"""The service around the rules: Foundry's data, the link, the server and the command line."""

from importlib.metadata import version

VERSION = version("stealth-bridge")

"""Drives the stand-in Foundry world in Chromium. tests/standin/README.md describes the API."""

from .layout import MODULE_ID, Layout, Ref, dnd5e
from .page import Page
from .service import Service
from .waiting import until
from .world import World, inline_module

__all__ = ["MODULE_ID", "Layout", "Page", "Ref", "Service", "World", "dnd5e", "inline_module", "until"]

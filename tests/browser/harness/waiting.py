import asyncio
import inspect
import time

PATIENCE = 20.0
"""Seconds. Only a failing test waits this long."""


async def until(condition, what=None, patience=PATIENCE):
    """Poll a function, plain or async, and return its first true value."""
    began = time.monotonic()
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        if (waited := time.monotonic() - began) > patience:
            raise AssertionError(f"Waited {patience:g} s in vain for {what or inspect.getsource(condition).strip()}")
        await asyncio.sleep(min(0.03 + waited / 4, 0.5))  # each look costs Chromium some milliseconds

import asyncio
import inspect
import time

PATIENCE = 20.0
"""Seconds. Only a failing test waits this long."""


async def until(condition, what=None, patience=PATIENCE):
    """Poll a function, plain or async, and return its first true value."""
    deadline = time.monotonic() + patience
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited {patience:g} s in vain for {what or inspect.getsource(condition).strip()}")
        await asyncio.sleep(0.03)

"""How far numba has got with the kernel."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from numba.core.dispatcher import Dispatcher
from numba.core.event import Event, Listener, install_listener

from rules.geometry import kernel


class _Counter(Listener):
    def __init__(self, functions: set[Dispatcher], report: Callable[[float], None]) -> None:
        self._functions = functions
        self._report = report
        self._done = {function for function in functions if function.overloads}

    def on_start(self, event: Event) -> None:
        self._report(len(self._done) / len(self._functions))

    def on_end(self, event: Event) -> None:
        self._done |= {event.data["dispatcher"]} & self._functions


@contextmanager
def reporting_progress(report: Callable[[float], None], package: str = kernel.__name__) -> Iterator[None]:
    """Reports the share of the package's functions that are compiled, as each is begun: never, with a full cache.

    An exception that `report` raises stops the compiler.
    """
    modules = [module for name, module in sys.modules.copy().items() if name.startswith(package)]
    functions = {value for module in modules for value in vars(module).values() if isinstance(value, Dispatcher)}
    with install_listener("numba:compile", _Counter(functions, report)):
        yield

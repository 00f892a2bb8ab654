"""What can be wrong with input, as a line that the edge words in the user's language."""

from rules.model.lines import Line


class InputError(Exception):
    """Input that cannot be used. `line` names the cause and the way out."""

    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self.line = line


class LimitError(InputError):
    """Input that is past one of the limits in `bridge.limits`."""

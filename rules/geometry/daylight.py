"""The light where no lamp reaches."""

from collections.abc import Iterable

from rules.geometry.parts import Area, Brightness, Environment

_BRIGHT_UP_TO = 0.25  # darkness level
_ROUNDING = 1e-9


def daylight(environment: Environment, areas: Iterable[Area]) -> Brightness:
    """The scene's ambient or global light, at a point that lies in `areas`."""
    if environment.ambient is not None:
        return environment.ambient
    if environment.global_light is None:
        return Brightness.DARK
    darkness = environment.darkness
    for area in areas:
        for shade in area.shades:
            darkness = min(max(darkness * shade.scale + shade.offset, 0.0), 1.0)
    lowest, highest = environment.global_light.shines_between
    if not lowest - _ROUNDING <= darkness <= highest + _ROUNDING:
        return Brightness.DARK
    is_bright = environment.global_light.always_bright or darkness <= _BRIGHT_UP_TO + _ROUNDING
    return Brightness.BRIGHT if is_bright else Brightness.DIM

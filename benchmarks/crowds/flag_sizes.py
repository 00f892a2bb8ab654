"""The bytes of flags that each gesture writes in the hall. It begins by daylight, where every sneak is found."""

from benchmarks.crowds.gestures import drag
from benchmarks.crowds.scenes import DAYLIGHT, hall
from benchmarks.crowds.tab import Tab
from bridge.net.module_side import change_of, header_of


async def flag_sizes(tab: Tab, tokens: int, sneaks: int) -> dict[str, int]:
    sizes: dict[str, int] = {}
    scene = hall(tokens, sneaks)
    cast, scene["environment"] = scene["tokens"], DAYLIGHT

    def weigh(title: str) -> None:
        sizes[title], tab.flag_bytes = tab.flag_bytes, 0

    await tab.open(scene, "homebrew")
    tab.flag_bytes = 0
    await tab.snapshot()
    weigh("Loading the scene")
    await drag(tab, [cast[0]], 1)
    weigh("A sneak's step")
    await drag(tab, [cast[-1]], 1)
    weigh("A guard's step")
    await tab.update("token", cast[-1]["_id"], hidden=True)
    weigh("Hiding a guard, in Foundry's way")
    scene["environment"] = {"darknessLevel": 1}
    await tab.change([change_of("scene", header_of(scene))])
    weigh("Night falls")
    await drag(tab, [cast[1]], 1)
    weigh("A sneak's step by night")
    await drag(tab, [cast[-2]], 1)
    weigh("A guard's step by night")
    await tab.change([change_of("token", cast[-3], data=None)])
    weigh("Deleting a guard")
    return sizes

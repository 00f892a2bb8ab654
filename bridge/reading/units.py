"""The lengths of the units that GMs type into a scene's grid."""

from fractions import Fraction

FEET_PER_SPACE = 5
_METRE = Fraction(10, 3)  # the rule books' 5 ft = 1.5 m, which keeps ranges on whole spaces

_SPELLINGS: dict[Fraction, str] = {
    Fraction(1): "ft fts feet foot feets ' ′ ’ фт ф фут фута футы футов футах pi pied pieds pie pies pé pés fuss piedi",
    _METRE: "m mt mts mtr meter meters metre metres metro metros metri mètre mètres м метр метра метры метров метрах",
    Fraction(3): "yd yds yard yards ярд ярда ярды ярдов",
    1000 * _METRE: "km kms kilometer kilometers kilometre kilometres км километр километра километры километров",
    Fraction(5280): "mi mile miles миля мили миль",
    Fraction(FEET_PER_SPACE): (
        "sq square squares space spaces cell cells hex hexes кл клетка клетки клеток гекс гекса гексы гексов"
    ),
}
_FEET = {spelling: feet for feet, spellings in _SPELLINGS.items() for spelling in spellings.split()}


def feet_in(unit: str) -> Fraction | None:
    """How many feet one of these is, or None for a unit that we do not know."""
    return _FEET.get(unit.casefold().strip().removesuffix("(s)").strip(". "))

"""Where a map has spaces."""

from rules.geometry.parts import Body
from rules.heat.lattice import Lattice
from rules.model.scene import Settings


def test_a_token_outside_a_cropped_map_has_spaces_around_it_as_well_as_on_the_map():
    points = Lattice(Settings(bounds=(0, 0, 1000, 500)), Body("rogue", 250, -2050, 100, 100), 22_500).points.tolist()
    assert all(point in points for point in ([250, -2050], [-750, -3050], [950, 450]))

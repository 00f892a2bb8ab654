"""A scene and its verdicts as an SVG picture."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from math import cos, hypot, pi, sin
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from bridge.cli.terminal import Terminal
from bridge.dashboard.drawing import extent, wall_kind, zone_shape
from bridge.dashboard.light import LightMap
from rules.engine import Engine
from rules.geometry.parts import Brightness
from rules.model.jobs import finish
from rules.model.lines import Word, say
from rules.model.outcome import Explanation
from rules.model.scene import Side, State, Token

Pairs = Sequence[tuple[Token, Token, Explanation]]

WIDTH, MOST_HEIGHT, MARGIN, ROW = 1200, 1200, 20, 22
LEGEND_COLUMNS, MOST_ROWS, LONGEST_NAME = 6, 40, 40
ALERTNESS_SIGNS = {"high": "!", "low": "–", "careless": "z"}
LIGHTS = {Brightness.DARK: "#b0b8ca", Brightness.DIM: "#ddd8cb", Brightness.BRIGHT: "#fff8dc"}
SIDES = {Side.FRIENDLY: "#1f5fd0", Side.HOSTILE: "#a82c35", Side.NEUTRAL: "#737b8c"}
INK, COVER = "#1b2130", "#1d6138"
# Each is a colour, a width and dashes.
WALLS = {
    "wall": ("#232a3b", 3, "none"),
    "window": ("#0b74a8", 2.5, "2 2"),
    "terrain": (COVER, 3, "8 3 2 3"),
    "curtain": ("#232a3b", 2, "9 4"),
    "door": ("#b4621b", 7, "none"),
    "open": ("#b4621b", 2, "3 3"),
    "locked": ("#b4621b", 7, "10 2"),
    "secret": ("#8a3fc0", 7, "2 2"),
}
ARROWS = {
    State.OBSERVED: ("#c0271d", 2, "none"),
    State.HIDDEN: ("#9a5200", 2, "9 5"),
    State.UNDETECTED: ("#6b3fb8", 2, "2 5"),
}


def draw(name: str, engine: Engine, pairs: Pairs, terminal: Terminal) -> bytes:
    """The verdicts are those on sneaking tokens or, where nobody sneaks, those between enemies."""
    verdicts = [each for each in pairs if each[1].sneak and not each[0].is_ally_of(each[1])]
    verdicts = verdicts or [each for each in pairs if each[0].is_enemy_of(each[1])]
    verdicts = [each for each in verdicts if each[2].state is not State.UNNOTICED or each[0].is_enemy_of(each[1])]
    verdicts.sort(key=lambda each: (-list(State).index(each[2].state), not each[0].is_enemy_of(each[1])))
    picture = _Picture(engine, terminal)
    picture.write(name, MARGIN, MARGIN + 14, font_size=18, font_weight="bold")
    picture.draw_light()
    picture.draw_parts()
    for observer, target, pair in verdicts:
        if pair.state in ARROWS:
            picture.draw_verdict(observer, target, pair.state)
    for token in engine.on_stage():
        picture.draw_token(token)
    picture.add_legend()
    picture.add_rows(verdicts)
    return picture.finish(name)


class _Picture:
    def __init__(self, engine: Engine, terminal: Terminal) -> None:
        self._engine, self._terminal = engine, terminal
        self._box = box = extent(engine.scene, whole_map=False)
        self._scale = min((WIDTH - 2 * MARGIN) / (box.right - box.left), MOST_HEIGHT / (box.bottom - box.top))
        self._size = (box.right - box.left) * self._scale, (box.bottom - box.top) * self._scale
        self._corner = (WIDTH - self._size[0]) / 2, MARGIN + 30
        self._bottom = self._corner[1] + self._size[1]
        self._svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
        self._add("rect", width="100%", height="100%", fill="#fff")

    def draw_light(self) -> None:
        """Of a scene with levels, the first's."""
        levels = self._engine.scene.settings.environment.levels
        light = LightMap(self._engine, self._box, levels[0] if levels else None)
        dots = np.block([[finish(light.work_out((x, y))) for x in range(light.columns)] for y in range(light.rows)])
        step = light.dot * self._scale
        runs: dict[int, list[str]] = defaultdict(list)
        for y, row in enumerate(dots[: round(self._size[1] / step), : round(self._size[0] / step)].tolist()):
            x = 0
            for brightness, run in groupby(row):
                length = len(list(run))
                runs[brightness].append(f"M{x} {y}h{length}v1h-{length}z")
                x += length
        place = f"translate({self._corner[0]:.2f} {self._corner[1]}) scale({step:.6g})"
        for brightness, colour in LIGHTS.items():
            path = "".join(runs[brightness])
            self._add(
                "path",
                d=path,
                fill=colour,
                transform=place,
                shape_rendering="crispEdges",
                class_=brightness.name.lower(),
            )

    def draw_parts(self) -> None:
        scene, (left, top) = self._engine.scene, self._at(0, 0)
        for shape in (zone_shape(zone) for zone in scene.zones.values() if zone.cover):
            place = f"translate({left:.2f} {top:.2f}) scale({self._scale:.6g})"
            self._add("path", d=shape.path, transform=place, fill=COVER, fill_opacity=0.3, fill_rule="evenodd")
            if shape.centre:
                self.write(str(shape.cover), *self._at(*shape.centre), fill=COVER, text_anchor="middle", dy=4)
        segments: dict[str, list[str]] = defaultdict(list)
        for wall in (marked.wall for marked in scene.walls.values()):
            ends = (*self._at(wall.x0, wall.y0), *self._at(wall.x1, wall.y1))
            segments[wall_kind(wall)].append("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*ends))
        thickness = min(max(self._engine.grid_space * self._scale / 36, 0.4), 1)
        for kind, (colour, width, dashes) in WALLS.items():
            if kind in segments:
                self._line("".join(segments[kind]), (colour, width * thickness, dashes), kind)
        for lamp in scene.lamps.values():
            x, y = self._at(lamp.x, lamp.y)
            self._add(
                "circle", cx=x, cy=y, r=4 * thickness, fill=WALLS["secret"][0] if lamp.glow.is_darkness else "#e58a00"
            )

    def draw_verdict(self, observer: Token, target: Token, state: State) -> None:
        (x0, y0), (x1, y1) = self._at(observer.body.x, observer.body.y), self._at(target.body.x, target.body.y)
        if length := hypot(x1 - x0, y1 - y0):
            dx, dy, gap = (x1 - x0) / length, (y1 - y0) / length, self._radius(target) + 3
            x, y = x1 - dx * (gap + 9), y1 - dy * (gap + 9)
            self._line(f"M{x0:.1f} {y0:.1f}L{x:.1f} {y:.1f}", ARROWS[state], state)
            head = [(x + 9 * dx, y + 9 * dy), (x - 4 * dy, y + 4 * dx), (x + 4 * dy, y - 4 * dx)]
            self._add("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in head), fill=ARROWS[state][0])

    def draw_token(self, token: Token) -> None:
        (x, y), radius = self._at(token.body.x, token.body.y), self._radius(token)
        figure = self._figure(token.side, x, y, radius, is_sneaking=token.sneak is not None)
        SubElement(figure, "title").text = self._terminal.text(_name(token))
        if token.side is Side.HOSTILE and not token.is_player_character:
            ink = SIDES[token.side] if token.sneak else "#fff"
            self.write(
                ALERTNESS_SIGNS[token.alertness],
                x,
                y + radius * 0.4,
                font_size=radius * 1.2,
                fill=ink,
                text_anchor="middle",
            )
        if token.sneak or token.side is not Side.NEUTRAL:
            self.write(_name(token), x, y + radius + 14, font_size=12, text_anchor="middle")

    def add_legend(self) -> None:
        spots = iter(
            (MARGIN + column * (WIDTH - 2 * MARGIN) / LEGEND_COLUMNS, self._bottom + ROW * row)
            for row in range(1, 10)
            for column in range(LEGEND_COLUMNS)
        )

        def label(code: str) -> tuple[float, float]:
            x, y = next(spots)
            self.write(say(code), x + 34, y + 4)
            return x, y

        kinds = {wall_kind(marked.wall) for marked in self._engine.scene.walls.values()}
        lines = {f"state.{state}": style for state, style in ARROWS.items()}
        for code, style in (lines | {f"dashboard.wall.{kind}": WALLS[kind] for kind in WALLS if kind in kinds}).items():
            self._line("M{:.1f} {:.1f}h28".format(*label(code)), style, "legend")
        for brightness, colour in LIGHTS.items():
            x, y = label(f"light.{brightness.name.lower()}")
            self._add("rect", x=x + 4, y=y - 7, width=20, height=14, fill=colour, stroke="#cfd4dd")
        for side in Side:
            x, y = label(f"dashboard.side.{side}")
            self._figure(side, x + 14, y, 7, is_sneaking=False)
        for alertness, sign in ALERTNESS_SIGNS.items():
            x, y = label(f"dashboard.alertness.{alertness}")
            self.write(sign, x + 14, y + 4, font_weight="bold", text_anchor="middle")
        x, y = label("dashboard.legend.sneaking")
        self._figure(Side.FRIENDLY, x + 14, y, 7, is_sneaking=True)
        self._bottom = y + ROW / 2

    def add_rows(self, verdicts: Pairs) -> None:
        rows: list[list[Word]] = [
            [say(f"column.{each}") for each in ("observer", "target", "state", "stealth", "perception")]
        ]
        for observer, target, pair in verdicts[:MOST_ROWS]:
            numbers: list[Word] = ["–" if each is None else each for each in (pair.stealth, pair.perception)]
            if not self._engine.senses_reach(observer, target):
                numbers = [say("dashboard.pairs.out-of-reach")]
            rows.append([_name(observer), _name(target), say(f"state.{pair.state}"), *numbers])
        if len(verdicts) > MOST_ROWS:
            rows.append([say("card.more", count=len(verdicts) - MOST_ROWS)])
        for number, row in enumerate(rows if verdicts else ()):
            self._bottom += ROW
            for x, cell in zip((0, 350, 700, 880, 1010), row, strict=False):
                self.write(cell, MARGIN + x, self._bottom, font_weight="normal" if number else "bold")

    def finish(self, name: str) -> bytes:
        height = round(self._bottom + MARGIN)
        self._svg.attrib |= {"viewBox": f"0 0 {WIDTH} {height}", "font-size": "13", "fill": INK}
        title = Element("title")
        title.text = self._terminal.text(name)
        self._svg.insert(0, title)
        document: bytes = tostring(self._svg, encoding="utf-8", xml_declaration=True)
        return document

    def write(self, what: Word, x: float, y: float, **style: str | float) -> None:
        # The terminal's wording leaves out control characters, which XML cannot hold either.
        self._add("text", x=x, y=y, **style).text = self._terminal.text(what)

    def _figure(self, side: Side, x: float, y: float, radius: float, *, is_sneaking: bool) -> Element:
        colour = SIDES[side]
        style = {"fill": "#fff", "stroke": colour, "stroke_dasharray": "4 2"} if is_sneaking else {"fill": colour}
        if side is Side.NEUTRAL:
            corners = (f"{x + radius * sin(n * pi / 3):.1f} {y + radius * cos(n * pi / 3):.1f}" for n in range(6))
            return self._add("path", d=f"M{' '.join(corners)}z", stroke_width=2.5, **style)
        corner, across = radius if side is Side.FRIENDLY else radius / 4, 2 * radius
        return self._add(
            "rect", x=x - radius, y=y - radius, width=across, height=across, rx=corner, stroke_width=2.5, **style
        )

    def _line(self, path: str, style: tuple[str, float, str], kind: str) -> None:
        self._add(
            "path", d=path, fill="none", stroke=style[0], stroke_width=style[1], stroke_dasharray=style[2], class_=kind
        )

    def _add(self, tag: str, **attributes: str | float) -> Element:
        texts = {key: value if isinstance(value, str) else f"{value:.5g}" for key, value in attributes.items()}
        return SubElement(self._svg, tag, {key.rstrip("_").replace("_", "-"): str(text) for key, text in texts.items()})

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self._corner[0] + (x - self._box.left) * self._scale, self._corner[1] + (y - self._box.top) * self._scale

    def _radius(self, token: Token) -> float:
        return max(min(token.body.width, token.body.height) * self._scale * 0.38, 4)


def _name(token: Token) -> str:
    name = token.name or token.id
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"

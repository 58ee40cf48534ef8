"""A numbered worksheet for each student, each with its own figures, and a key for the teacher."""

import math
from collections.abc import Generator
from pathlib import Path
from random import Random

from game.classroom.labs.lab import Graph, Lab, Problem
from game.formats.storage.saving import replacing
from game.formats.wording.units import Units
from game.share.charts import line_chart
from game.share.pages import page
from game.teaching.graphs import thinned
from game.words import local_numbers, tr

MOST_SHEETS, _PROBLEMS = 500, 2
_PLOT, _TRIES = (300, 150), 40


def key_beside(path: Path) -> Path:
    return path.with_name(tr("{name} key").format(name=path.stem) + path.suffix)


def sheets_for(lab: Lab, count: int, units: Units, seed: int) -> Generator[float, None, list[list[Problem]]]:
    """No two have the same figures, and a sheet is the same however many are made."""
    sheets: list[list[Problem]] = []
    told: set[tuple[str, ...]] = set()
    for number in range(count):
        chance = Random(f"{lab.id} {seed} {number}")
        for _ in range(_TRIES):
            problems = [lab.problem(chance, units) for _ in range(_PROBLEMS)]
            stories = tuple(sorted({each.story for each in problems}))
            if len(stories) == _PROBLEMS and stories not in told:
                break
        told.add(stories)
        sheets.append(problems)
        yield number / count
    return sheets


def save_worksheets(
    lab: Lab, count: int, units: Units, seed: int, path: Path
) -> Generator[float, None, None]:
    sheets = yield from sheets_for(lab, count, units, seed)
    for own, is_key in ((path, False), (key_beside(path), True)):
        content = page(
            "worksheets.html", title=tr(lab.title), sheets=sheets, is_key=is_key, plot=_plot, figure=_figure
        )
        with replacing(own) as file:
            file.write(content.encode(errors="replace"))


def _figure(value: float) -> str:
    return local_numbers(f"{value:,.{max(2 - math.floor(math.log10(abs(value) or 1)), 0)}f}")


def _plot(graph: Graph) -> str:
    return line_chart(graph.axes, [thinned(each._replace(name=""), 200) for each in graph.lines], size=_PLOT)

"""The lines of a working that allow for a grade, and for a fall."""

import math

from game.analysis.reconstruction.by_hand.working import length_text
from game.analysis.reconstruction.long_section import LongSection
from game.formats.wording.units import Units
from game.words import local_numbers, tr, tr_later

CANT_STOP = tr_later("It gives no speed: the slope or the fall alone would cover that distance.")
_UNSEEN = 0.0005  # half of the last figure that is shown of a grade


def is_graded(section: LongSection) -> bool:
    return abs(section.angle) >= _UNSEEN


def is_uneven(section: LongSection) -> bool:
    return is_graded(section) or section.fall > 0


def grade_steps(section: LongSection, friction: float, units: Units) -> list[str]:
    """They give f, and h if there is a fall."""
    if section.rise > 0:
        ground = tr("The ground rises by {height} in {run}: a grade of {grade:+.1%}, so a = {degrees:.1f}°.")
    else:
        ground = tr("The ground falls by {height} in {run}: a grade of {grade:+.1%}, so a = {degrees:.1f}°.")
    steps = [tr("The ground is level, so f = μ = {friction:.2f}.").format(friction=friction)]
    if is_graded(section):
        degrees = math.degrees(section.angle)
        steps = [
            ground.format(
                height=length_text(abs(section.rise), units, 2),
                run=length_text(section.run, units),
                grade=math.tan(section.angle),
                degrees=degrees,
            ),
            local_numbers(
                f"f = μ cos a + sin a = {friction:.2f} × cos({degrees:.1f}°) + sin({degrees:.1f}°) "
                f"= {section.drag(friction):.2f}"
            ),
        ]
    if section.fall:
        steps.append(
            tr("On the way there is a sheer fall of h = {height}, which adds μ h to the distance.").format(
                height=length_text(section.fall, units, 2)
            )
        )
    return steps


def head_formula(section: LongSection, distance: str) -> str:
    """Of `LongSection.head`, to follow "2 g"."""
    return f"(f {distance} - μ² h)" if section.fall else f"f {distance}"


def head_figures(section: LongSection, friction: float, units: Units) -> str:
    sliding = local_numbers(f"{section.drag(friction):.2f} × {length_text(section.length, units)}")
    return (
        local_numbers(f"({sliding} - {friction:.2f}² × {length_text(section.fall, units, 2)})")
        if section.fall
        else sliding
    )


def grade_givens(section: LongSection, units: Units) -> list[str]:
    givens = []
    if is_graded(section):
        givens.append(tr("a grade of {grade:+.1%}").format(grade=math.tan(section.angle)))
    if section.fall:
        givens.append(tr("a fall of h = {height}").format(height=units.length(section.fall, 2)))
    return givens

"""The solver's results in words, for the window, the terminal and the report."""

from game.analysis.reconstruction.adjustments import Adjustment
from game.analysis.reconstruction.fit import Miss, score
from game.analysis.reconstruction.solution import Estimate, Solution
from game.formats.wording.units import Units

_NAMES = {"turn": "turned by", "aside": "moved aside by", "brake": "braking after the impact"}
_USUAL_ERROR = 2.5  # standard deviations


def miss_cells(miss: Miss, units: Units) -> tuple[str, str, str]:
    """What it is, how far off the run is, and how far off it may be."""
    decimals = 2 if miss.what == "crush" else 1
    sizes = (
        f"{each:.0f}°" if miss.what == "rest heading" else units.length(each, decimals)
        for each in (miss.size, miss.tolerance)
    )
    return f"{miss.who[:16]}: {miss.what}" if miss.who else miss.what, next(sizes), next(sizes)


def speed_range(estimate: Estimate, units: Units) -> str:
    return "{}, from {} to {}".format(*map(units.speed, estimate))


def solution_lines(solution: Solution, units: Units) -> list[str]:
    lines = [
        f"{name} at impact: {speed_range(each, units)}"
        for name, each in solution.impact_speeds.items()
        if each.high
    ]
    lines += [
        f"{name} before its skid: {speed_range(each, units)}"
        for name, each in solution.braking_speeds.items()
    ]
    for name, each in solution.others.items():
        who, _, what = name.rpartition(".")
        unit = "°" if what == "turn" else " m" if what in ("aside", "east", "north") else ""
        figures = f"{each.best:.2f}{unit}, from {each.low:.2f} to {each.high:.2f}{unit}"
        lines.append(f"{who} {_NAMES.get(what, what)}: {figures}".strip())
    return lines + [_moved(each, units) for each in solution.adjustments]


def _moved(move: Adjustment, units: Units) -> str:
    who, what, drawn, fitted = move
    if what == "friction":
        return f"The best fit changes the friction from {drawn:.2f} to {fitted:.2f}."
    if what == "heading":
        return (
            f"The best fit turns {who} by {abs(fitted - drawn):.1f}°, from {drawn:z.1f}° to {fitted:z.1f}°."
        )
    if what == "slip":
        return f"The best fit has {who} sliding at {fitted:z.1f}° to its heading, and not {drawn:z.1f}°."
    if what == "brake":
        return f"The best fit changes the braking of {who} after the impact from {drawn:.0%} to {fitted:.0%}."
    if what == "front_drag":
        return f"The best fit has the front wheels of {who} drag with {fitted:.0%} of their grip."
    if what == "rear_drag":
        return f"The best fit has the rear wheels of {who} drag with {fitted:.0%} of their grip."
    length = units.length(abs(fitted), 2)
    if what == "along" and fitted > 0:
        return f"The best fit moves {who} forwards by {length}."
    if what == "along":
        return f"The best fit moves {who} back by {length}."
    if fitted > 0:
        return f"The best fit moves {who} to its left by {length}."
    return f"The best fit moves {who} to its right by {length}."


def solution_verdict(solution: Solution) -> str:
    return " ".join([_judgement(solution), *solution.notes])


def _judgement(solution: Solution) -> str:
    if solution.verdict == "no_fit":
        worst, fit = max(solution.misses, key=lambda each: each.size / each.tolerance), score(solution.misses)
        if all(each.deviations < _USUAL_ERROR for each in solution.misses):
            said = (
                f"No run comes close to this evidence: the best fits {fit:.0%}. The model misses real "
                "crashes by as much, so the ranges are a guide, but don't trust the best figures."
            )
        else:
            said = f"Nothing fits this evidence, so don't trust these figures. The best fits {fit:.0%}."
        if worst.who:
            return f"{said} The worst is the {worst.what} of {worst.who}. Check it, or let more be unknown."
        return f"{said} The worst is the point of impact. Check it, or let more be unknown."
    if solution.verdict == "undecided":
        return (
            f"This evidence can't decide the speed of {' or '.join(solution.undecided)}. "
            "More evidence, tighter tolerances or fewer unknowns would narrow it."
        )
    return (
        f"The best fits {score(solution.misses):.0%}. The ranges are 90% ones, "
        "and allow for the tolerances, the friction and the model's own error."
    )

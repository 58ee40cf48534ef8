"""Mass properties in words, for the terminal."""

from typing import Any

from game.words import local_numbers, tr


def mass_lines(report: dict[str, Any]) -> list[str]:
    def row(values: list[float], decimals: int) -> str:
        return "".join(local_numbers(f"{round(value, decimals) + 0.0:12.{decimals}f}") for value in values)

    rows = [(tr("mass, kg"), row([report["mass"]], 1)), (tr("centre, m"), row(report["centre"], 3))]
    rows += zip((tr("inertia, kg m2"), "", ""), (row(values, 1) for values in report["inertia"]))
    for number, (moment, axis) in enumerate(zip(report["principal_moments"], report["principal_axes"]), 1):
        figures = tr("{moment}  about{axis}").format(moment=row([moment], 1), axis=row(axis, 3))
        rows.append((tr("principal {number}").format(number=number), figures))
    return [f"{label:16}{figures}" for label, figures in rows]

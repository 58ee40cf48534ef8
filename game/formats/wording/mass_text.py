"""Mass properties in words, for the terminal."""

from typing import Any


def mass_lines(report: dict[str, Any]) -> list[str]:
    def row(values: list[float], decimals: int) -> str:
        return "".join(f"{round(value, decimals) + 0.0:12.{decimals}f}" for value in values)

    principal = zip(report["principal_moments"], report["principal_axes"])
    return [
        f"mass, kg        {row([report['mass']], 1)}",
        f"centre, m       {row(report['centre'], 3)}",
        *(
            f"{label:16}{row(values, 1)}"
            for label, values in zip(("inertia, kg m2", "", ""), report["inertia"])
        ),
        *(
            f"principal {number}     {row([moment], 1)}  about{row(axis, 3)}"
            for number, (moment, axis) in enumerate(principal, 1)
        ),
    ]

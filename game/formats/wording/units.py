"""How figures are shown to people. Files always hold SI units."""

import math
import re
from typing import Literal, NamedTuple

from game.errors import Invalid
from game.formats.tables.measures import size_of
from game.words import decimal_mark, local_numbers, tr

UnitSystem = Literal["metric", "us", "uk"]


class Units(NamedTuple):
    speed_unit: str
    per_metre_per_second: float
    length_unit: str
    per_metre: float
    mass_unit: str
    per_kilogram: float

    def speed(self, metres_per_second: float, decimals: int | None = None) -> str:
        value = metres_per_second * self.per_metre_per_second
        if decimals is None:
            decimals = 1 if 0 < value < 9.95 else 0
        return local_numbers(f"{value:.{decimals}f} {self.speed_unit}")

    def speed_limit(self, metres_per_second: float, decimals: int | None = None) -> str:
        """Rounded down, so that whoever types it in stays within it."""
        value = metres_per_second * self.per_metre_per_second
        if decimals is None:
            decimals = 1 if value < 10 else 0
        step = 10.0**-decimals
        return self.speed(math.floor(value / step + 1e-9) * step / self.per_metre_per_second, decimals)

    def posted(self, metres_per_second: float) -> float:
        """The nearest speed that a sign would show, in m/s."""
        tens = max(round(metres_per_second * self.per_metre_per_second / 10), 1)
        return round(10 * tens / self.per_metre_per_second, 3)

    def length(self, metres: float, decimals: int = 1) -> str:
        return local_numbers(
            f"{round(metres * self.per_metre, decimals) + 0.0:.{decimals}f} {self.length_unit}"
        )

    def mass(self, kilograms: float) -> str:
        return local_numbers(f"{kilograms * self.per_kilogram:,.0f} {self.mass_unit}")


def chance(share: float) -> str:
    return tr("under 0.1%") if share < 0.001 else local_numbers(f"{share:.{1 if share < 0.0995 else 0}%}")


def energy(joules: float) -> str:
    return local_numbers(f"{round(joules / 1000, 0 if abs(joules) > 9950 else 1) + 0.0:,g} kJ")


UNITS = {
    "metric": Units("km/h", 3.6, "m", 1.0, "kg", 1.0),
    "uk": Units("mph", 3600 / 1609.344, "m", 1.0, "kg", 1.0),
    "us": Units("mph", 3600 / 1609.344, "ft", 1 / 0.3048, "lb", 1 / 0.45359237),
}


def read_quantity(text: str, unit: str) -> float:
    """What someone typed into a field that is in `unit`. They may name another unit of the same kind."""
    found = re.fullmatch(r"([-+]?(?:\d{1,12}[.,]?\d*|[.,]\d+))\s*([^\d\s.,].*)?", text.strip().lower())
    if not found:
        raise Invalid(tr("Type a number, such as 12.5."))
    digits, named = found[1], found[2] or unit.lower()
    other_mark = "." if decimal_mark() == "," else ","
    if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}[{other_mark}]\d{{3}}", digits):
        whole, decimal = digits.replace(other_mark, ""), local_numbers(digits.replace(other_mark, "."))
        cause = tr("Is that {whole} or {decimal}? Type the one that you mean.")
        raise Invalid(cause.format(whole=whole, decimal=decimal))
    kind = next((each for each in ("mass", "speed", "length", "time", "angle") if size_of(unit, each)), "")
    size = 1.0 if named == unit.lower() else kind and size_of(named, kind)
    if not size:
        if unit:
            cause = tr('"{typed}" is not a unit for this. Leave it out for {unit}.')
        else:
            cause = tr('"{typed}" is not a unit for this.')
        raise Invalid(cause.format(typed=named[:12], unit=unit))
    return float(digits.replace(",", ".")) * (
        size / (size_of(unit, kind) or 1) if named != unit.lower() else 1
    )

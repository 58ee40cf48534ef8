"""How figures are shown to people. Files always hold SI units."""

from typing import Literal, NamedTuple

UnitSystem = Literal["metric", "us"]


class Units(NamedTuple):
    speed_unit: str
    per_metre_per_second: float
    length_unit: str
    per_metre: float

    def speed(self, metres_per_second: float) -> str:
        value = metres_per_second * self.per_metre_per_second
        return f"{value:.{1 if 0 < value < 9.95 else 0}f} {self.speed_unit}"

    def length(self, metres: float, decimals: int = 1) -> str:
        return f"{round(metres * self.per_metre, decimals) + 0.0:.{decimals}f} {self.length_unit}"


UNITS = {"metric": Units("km/h", 3.6, "m", 1.0), "us": Units("mph", 3600 / 1609.344, "ft", 1 / 0.3048)}

"""What the solver looks for, and what it only allows to be uncertain."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import ndtri

from game.analysis.gaps import gap_at
from game.analysis.reconstruction.restaging import Key, Restaging
from game.words import tr_later

CHOICES = {
    "angles": tr_later("Angles"),
    "contact": tr_later("Contact point"),
    "friction": tr_later("Friction"),
    "braking": tr_later("Braking"),
}
_DRIVING, _WALKING, _CYCLING = 20.0, 2.5, 6.0  # m/s that two in three are slower than
_STANDING = 0.1  # the share of those in crashes who are not moving


class Unknown(NamedTuple):
    """Between `a` and `b`, evenly or by ratio; about `a`, give or take `b`; or a speed, usually below `b`."""

    key: Key
    shape: Literal["even", "ratio", "about", "speed"]
    a: float
    b: float
    is_sought: bool = True

    def value(self, share: np.ndarray) -> np.ndarray:
        """The value that this share of all likely ones lies below."""
        if self.shape == "speed":
            return self.b * ndtri(0.5 + 0.499 * np.maximum(share - _STANDING, 0) / (1 - _STANDING))
        if self.shape == "about":
            return self.a + self.b * ndtri(np.clip(share, 0.002, 0.998))
        return (
            self.a + share * (self.b - self.a)
            if self.shape == "even"
            else self.a * (self.b / self.a) ** share
        )


def unknowns_of(crash: Restaging, chosen: Collection[str]) -> list[Unknown]:
    """Those that are sought come first."""
    friction, found = crash.scenario.friction, []

    def add(key: Key, choice: str, span: tuple[float, float], usual: float, doubt: float) -> None:
        if choice in chosen:
            found.append(Unknown(key, "even", *span))
        elif doubt:
            found.append(Unknown(key, "about", usual, doubt, False))

    for index, _, is_parked, _ in crash.parties:
        vehicle = crash.scenario.vehicles[index]
        kind, after = vehicle.kind, vehicle.after_impact
        if not is_parked:
            usual = _WALKING if kind.on_foot else _DRIVING if kind.has_engine else _CYCLING
            found.append(Unknown(("speed", index), "speed", 0.0, usual))
        add(("turn", index), "angles", (-20, 20), 0, 2)
        add(("aside", index), "contact", (-1.2, 1.2), 0, 0.25)
        if vehicle.figures.design.single_track:
            continue
        add(("brake", index), "braking", (0, 1), 0, 0)
        if after.wheel_drag:
            found.append(Unknown(("drag_factor", index), "about", 1, 0.15, False))
        elif after.brake < 1 and "braking" not in chosen:
            found += [Unknown((f"{end}_drag", index), "ratio", 0.01, 1, False) for end in ("front", "rear")]
    if not crash.is_keyed and len(crash.parties) > 1:
        # Where two cars were well before they met is never known, and would fix their ratio of speeds.
        first, second = crash.parties[:2]
        apart = gap_at(crash.run, first.vehicle, second.vehicle, 0)
        add(("along", second.vehicle), "", (0, 0), 0, 0.15 * apart if apart > 2 else 0.0)
    add(("friction", -1), "friction", (0.1, 1.1), friction, 0.07 * friction)
    if crash.scenario.impact_point:
        for name in ("east", "north"):
            add((name, -1), "contact", (-6, 6), 0, 0)
    return sorted(found, key=lambda each: not each.is_sought)

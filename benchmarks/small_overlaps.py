"""IIHS's small overlaps and poles (Brach and others, SAE 2014-01-0469), for `benchmarks.validation`.

Each car is the sedan, with its own mass and size where the source gives them. An overlap is a share of the
car's width, and is taken to the near side of a pole. Nothing is fitted.
"""

import csv
from pathlib import Path

import numpy as np

import game
from benchmarks.cliffs import head_on, post
from benchmarks.timing import verdict
from game.scenario.scenario import Scenario
from game.scenario.vehicles.models import MODELS

TARGET = 0.2
_FOOT = 0.3048  # m
_SPECS = {
    "CF09009a": {"mass": 1528, "length": 5.02, "width": 1.85},
    "CF09009b": {"mass": 1545, "length": 5.02, "width": 1.85},
}
Row = dict[str, str]


def _km_h(row: Row) -> float:
    return 3.6 * _FOOT * float(row["speed_ft_s"])


def staged(row: Row, rows: dict[str, Row]) -> Scenario:
    """The row's own car is "a". It is against a "25.4 cm pole", or "car b" of the same test."""
    spec, against = _SPECS.get(row["test"], {}), row["against"].split()
    overlap = float(row["overlap"].rstrip("%")) / 100 * spec.get("width", MODELS["sedan"].body.width)
    if against[-1] == "pole":
        return post(_km_h(row), overlap, thickness=float(against[0]) / 100)[0]
    other = rows[row["test"][:-1] + against[-1]]
    return head_on(_km_h(row), overlap, own=spec, its_km_h=_km_h(other), spec=_SPECS.get(other["test"]))[0]


def small_overlaps(table: Path) -> None:
    print("\ntest      against        overlap   delta-V, m/s (measured)   yaw rate, degrees/s (measured)")
    rows = {row["test"]: row for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines())}
    misses = []
    for name, row in rows.items():
        ours = game.simulate(staged(row, rows)).summary()["vehicles"]["a"]
        change, real = ours["delta_v"], _FOOT * float(row["delta_v_ft_s"])
        misses.append(change / real - 1)
        print(
            f"{name:10}{row['against']:15}{row['overlap']:>7}{change:11.1f} ({real:4.1f}){misses[-1]:+7.0%}"
            f"{abs(np.degrees(ours['yaw_rate_after'])):20.0f} ({float(row['yaw_rate_deg_s']):3.0f})"
        )
    mean, worst = np.abs(misses).mean(), np.abs(misses).max()
    print(f"delta-V:  mean {mean:.1%}, worst {worst:.1%}; target {TARGET:.0%}, {verdict(mean <= TARGET)}")

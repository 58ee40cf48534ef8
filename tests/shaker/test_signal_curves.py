"""The curves that the posts follow."""

import numpy as np
import pytest
from pytest import approx
from scipy.signal import welch

from game.shaker.conversion import displacement_from
from game.shaker.rig import RoughRoad
from game.shaker.signals import Curve, Place, road_profile


@pytest.mark.parametrize(("rate", "seconds"), [(100, 10), (250, 8.19), (1000, 3.33), (5000, 20)])
def test_an_acceleration_with_an_offset_becomes_its_displacement_from_end_to_end(rate, seconds):
    turning, t = 2 * np.pi * 5, np.arange(int(rate * seconds)) / rate
    exact = -3 * np.sin(turning * t + 0.7) / turning**2
    found = displacement_from(9.81 - exact * turning**2, 1 / rate)
    assert np.abs(found - exact).max() < 0.02 * exact.max()


def test_a_rough_road_has_the_spectrum_of_its_class():
    waves, density = welch(
        road_profile(RoughRoad(kind="road", grade="c"), 200_000, 0.02, Place(side=1)), 50, nperseg=2**14
    )
    band = (waves > 0.05) & (waves < 2.5)
    assert np.mean(density[band] * (waves[band] / 0.1) ** 2) == approx(256e-6, rel=0.05)


def test_a_typed_bump_is_level_between_its_equal_rows():
    curve = Curve(np.array([0, 1, 1.1, 1.2, 1.3, 3]), np.array([0, 0, 5, 5, 0, 0.0]))
    assert np.abs(curve(np.r_[0:1:50j, 1.3:3:50j])).max() < 1e-12 and curve(np.array([1.1, 1.2])) == approx(5)

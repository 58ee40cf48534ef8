"""Tracks of a few points, with a short stop among them."""

import numpy as np
import pytest
from pytest import approx

from game.importing.tracks.smoothing import smoothed
from game.importing.tracks.thinning import thinned
from game.scenario.paths.timing import build_path, place_at


def motion_of(xs):
    return smoothed(np.arange(len(xs), dtype=float), np.array(xs, complex), None)


@pytest.mark.parametrize(
    "xs",
    [
        [0, 2, 4, 5, 5, 5, 6, 8, 10],
        [0, 2, 4, 4.99, 5, 5.01, 6, 8, 10],
        [0, 0, -1, -3, -5, -6, -6, -6, -5, -2, 3, 10, 19, 30],
    ],
    ids=str,
)
def test_the_path_keeps_the_tolerance_beside_a_stop(xs):
    motion, _, _ = motion_of(xs)
    keys, _ = thinned(motion, 0.02)
    assert place_at(build_path(keys), motion.times) == approx(motion.places, abs=0.02)


def test_a_short_exact_stand_before_reversing_is_not_noise():
    motion, noise, _ = motion_of([0, 2, 4, 5, 5, 5, 4, 2, 0])
    path = build_path(thinned(motion, 0.1)[0])
    assert noise == 0
    assert place_at(path, np.linspace(3, 5, 21)) == approx(5, abs=0.001)
    assert np.abs(np.diff(place_at(path, np.linspace(0, 8, 81)))).max() / 0.1 < 2.25

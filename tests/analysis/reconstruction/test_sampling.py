"""The sampler, on posteriors that are known."""

import math

import numpy as np
from pytest import approx

from game.analysis.reconstruction.sampling import HOPELESS, crowds


def test_the_sampler_finds_a_known_normal_posterior():
    mean, spreads, correlation = np.array([0.3, 0.6]), np.array([0.02, 0.05]), 0.8
    precision = np.linalg.inv(np.outer(spreads, spreads) * [[1, correlation], [correlation, 1]])

    def costs(places):
        off = places[:, :2] - mean
        return ((off @ precision * off).sum(axis=1) / 2).tolist()

    ends = (list(crowds(costs, float, 3, np.random.default_rng(seed)))[-1] for seed in range(8))
    places = np.concatenate([each.places for each in ends])
    assert (places[:, :2].mean(axis=0) - mean) / spreads == approx([0, 0], abs=0.1)
    assert places.std(axis=0) == approx([*spreads, 12**-0.5], rel=0.08)  # the third stays even
    assert np.corrcoef(places.T)[0, 1] == approx(correlation, abs=0.04)


def test_the_sampler_weighs_two_answers_as_they_are_likely_and_keeps_out_of_the_impossible():
    def costs(places):
        return np.select([places[:, 0] < 0.1, places[:, 0] > 0.9], [0, math.log(3)], HOPELESS).tolist()

    ends = (list(crowds(costs, float, 1, np.random.default_rng(seed)))[-1] for seed in range(8))
    places = np.concatenate([each.places for each in ends])
    assert (abs(places - 0.5) > 0.4).all() and (places < 0.1).mean() == approx(0.75, abs=0.05)

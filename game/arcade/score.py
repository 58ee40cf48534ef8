"""A drive's score, out of 1,000. It is a function of the recording alone."""

import math
from typing import NamedTuple

import numpy as np

from game.arcade.roadway import PLAYER, START
from game.arcade.route import PLACES, safe_share
from game.arcade.trip import EVERY, Looks, Trip
from game.simulation.recording import Recording
from game.words import tr_later

REWARDS = {
    "arrival": tr_later("Getting there in good time"),
    "margin": tr_later("Keeping a margin"),
    "smoothness": tr_later("Driving smoothly"),
    "lifting": tr_later("Easing off early"),
}
COSTS = {
    "speeding": tr_later("Speeding"),
    "tailgating": tr_later("Tailgating"),
    "red_light": tr_later("Red light"),
    "off_road": tr_later("Off the road"),
    "out_of_lane": tr_later("Wrong lane"),
    "crowding": tr_later("Too close to a person"),
}
MOST = {"arrival": 400, "margin": 200, "smoothness": 200, "lifting": 200}
_ALLOWANCE = 1.03  # times the limit
_CLOSE_BEHIND = 1.5  # s
_MARGINS = (0.5, 2.0)  # s from a collision that earn nothing, and everything
_MET = 4.0  # s from a collision, within which another counts as met
_COMFORT, _ROUGH = 3.0, 30.0  # m/s2; and the m/s of change beyond it that halves the reward
_EASING, _SLOW_ENOUGH = -0.1, 0.7  # m/s2; share of the limit


class Score(NamedTuple):
    rewards: dict[str, int]
    costs: dict[str, int]
    done: float  # share of the way
    time: float
    crashed: bool

    @property
    def earned(self) -> int:
        """Before any crash."""
        return max(sum(self.rewards.values()) - sum(self.costs.values()), 0)

    @property
    def total(self) -> int:
        return 0 if self.crashed else self.earned

    @property
    def stars(self) -> int:
        return int(np.digitize(self.total, (300, 600, 800)))


def score_of(run: Recording) -> Score:
    return score_so_far(Trip(run))


def costs_by_look(looks: Looks, limit: float) -> dict[str, np.ndarray]:
    return {
        "speeding": 150 * EVERY * np.maximum(looks.speed / limit - _ALLOWANCE, 0),
        "tailgating": 40 * EVERY * np.maximum(1 - looks.headway / _CLOSE_BEHIND, 0),
        "red_light": 250.0 * looks.ran_a_red,
        "off_road": 40 * EVERY * looks.off_road,
        "out_of_lane": 12 * EVERY * looks.out_of_lane,
        "crowding": 150 * looks.crowding.max(axis=1),
    }


def score_so_far(trip: Trip) -> Score:
    """Every reward shrinks with the way that is left, and with a pace under par."""
    looks, roadway, scenario = trip.looks, trip.roadway, trip.run.scenario
    station, time = float(looks.station.max()), float(looks.time[-1])
    done = 1.0 if trip.run.is_finished and station > roadway.finish - 10 else roadway.share_done(station)
    place = min(PLACES.values(), key=lambda each: abs(each.limits[0] - roadway.limit))
    par = place.par * roadway.limit * safe_share(scenario.light == "day" and scenario.weather == "clear")
    pace = min((station - START) / max(time, EVERY) / par, 1.0)
    nearest = looks.time_to_hit.min(axis=0)
    is_eased = (looks.gaining < _EASING) | (looks.speed < _SLOW_ENOUGH * roadway.limit)
    shares = {
        "arrival": 1.0,
        "margin": _mean(np.interp(nearest[nearest < _MET], _MARGINS, (0, 1))),
        "smoothness": 1 / (1 + EVERY * float(np.maximum(looks.harshness - _COMFORT, 0).sum()) / _ROUGH),
        "lifting": _mean(is_eased[looks.is_wary]),
    }
    costs = {name: float(each.sum()) for name, each in costs_by_look(looks, roadway.limit).items()}
    costs["crowding"] = 150 * float(looks.crowding.max(axis=0).sum())  # once for each person
    return Score(
        {name: round(MOST[name] * share * done * pace**2) for name, share in shares.items()},
        {name: round(each) for name, each in costs.items() if round(each)},
        done,
        time,
        trip.run.hit_at[PLAYER] < math.inf,
    )


def _mean(shares: np.ndarray) -> float:
    return float(shares.mean()) if len(shares) else 1.0

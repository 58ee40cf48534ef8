"""From the evidence to the speeds: a crowd of candidates for the range, and an optimiser for the best."""

import math
from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np
from scipy.optimize import differential_evolution

from game.analysis.background import Report
from game.analysis.reconstruction.adjustments import adjustments
from game.analysis.reconstruction.by_hand.skids import longest
from game.analysis.reconstruction.fit import (
    Clue,
    Miss,
    impact_of,
    impact_speed,
    impact_time,
    is_close,
    misses,
    score,
)
from game.analysis.reconstruction.restaging import Key, Restaging
from game.analysis.reconstruction.sampling import HOPELESS, Crowd, crowds
from game.analysis.reconstruction.site_survey import Arrival, Survey
from game.analysis.reconstruction.sliding import with_slides_fitted
from game.analysis.reconstruction.solution import Estimate, Solution, Sought, Verdict
from game.analysis.reconstruction.unknowns import unknowns_of
from game.analysis.reconstruction.writing_back import applied
from game.constants import GRAVITY
from game.errors import CrashlabError
from game.scenario.scenario import Scenario
from game.simulation.batch import Batch, to_rest
from game.simulation.recording import Recording
from game.simulation.results.rollover import tripped_at
from game.simulation.simulation import simulate
from game.words import tr

_BREEDERS, _GENERATIONS = 30, 40
# Of Student's t, so that one piece of evidence that the model gets wrong can't decide everything.
_TAILS = 4.0
_IMPACT_ERROR = 0.1  # of delta-V, against staged crashes
_VAGUE, _NARROW = 0.75, 10.0  # the width of a range, over its middle; m/s
_NO_HELP = 0.02  # of the score
_SAMPLED, _EACH_SEARCH = 0.55, 0.15  # of the progress


class Attempt(NamedTuple):
    misses: list[Miss]
    speeds: list[float]  # at impact, by party
    changes: list[float]  # of velocity
    rests: list[complex]


class Fit(NamedTuple):
    values: dict[Key, float]
    attempt: Attempt | None

    @property
    def score(self) -> float:
        return score(self.attempt.misses) if self.attempt else 0.0

    @property
    def is_close(self) -> bool:
        return self.attempt is not None and is_close(self.attempt.misses)


class Solver:
    def __init__(self, scenario: Scenario, chosen: Collection[str] = (), seed: int = 0) -> None:
        if not any(
            each.evidence and each.evidence.model_dump(exclude_defaults=True) for each in scenario.vehicles
        ):
            raise scenario.refusal(tr('no vehicle has any "evidence", such as where it came to rest'))
        self._drawn, self._chosen = Restaging(scenario), set(chosen)
        self.crash, self._random, self._runs = self._drawn, np.random.default_rng(seed), 0
        self._unknowns = unknowns_of(self.crash, chosen)
        self._sought = sum(each.is_sought for each in self._unknowns)
        if not self._sought:
            raise CrashlabError(tr("Everything with evidence is parked, so there is no speed to find."))
        self.candidates: list[Attempt] = []  # the latest, for another thread to show
        found = [
            (at, each.evidence.rest)
            for at, each in enumerate(scenario.vehicles)
            if each.evidence and each.evidence.rest
        ]
        starts = {party.vehicle: party.start.position for party in self.crash.parties}
        self._bounds = [(at, starts[at], 2 * abs(rest.position - starts[at]) + 15) for at, rest in found]

    def solve(self, report: Report = lambda _: None, threads: int | None = None) -> Solution:
        with Batch(threads) as self._batch:
            self.crash = with_slides_fitted(self._drawn, self._batch)
            for crowd in crowds(self._tried, _cost, len(self._unknowns), self._random):
                self.candidates = [each for each in crowd.results if each]
                report(_SAMPLED * crowd.progress)
            best = self._best(crowd.places, report)
        if best.attempt is None:
            raise CrashlabError(
                tr(
                    "No speeds bring these vehicles together. Check where they start, and which way they "
                    "face."
                )
            )
        return self._solution(best.values, best.attempt, crowd)

    def _best(self, crowd: np.ndarray, report: Report) -> Fit:
        best = self._optimised(crowd[:, : self._sought], report, _SAMPLED, _measured_cost, 0.01)
        if best.is_close:
            return best
        # What the file says can't be all true, so the uncertain things may move as well.
        likely = self._optimised(crowd, report, _SAMPLED + _EACH_SEARCH, _cost, 1.0)
        if not likely.is_close:
            nearest = self._optimised(crowd, report, _SAMPLED + 2 * _EACH_SEARCH, _measured_cost, 0.3)
            if nearest.is_close:
                likely = nearest
        return self._least_moved(likely) if likely.is_close or likely.score > best.score else best

    def _least_moved(self, fit: Fit) -> Fit:
        """What was not asked for goes back to how it was drawn, unless the fit needs it."""
        least = fit.score - _NO_HELP
        for unknown in self._unknowns[self._sought :]:
            what, index = unknown.key
            undone = {unknown.key}
            if what in ("front_drag", "rear_drag"):
                undone = {("front_drag", index), ("rear_drag", index)}
            values = {key: value for key, value in fit.values.items() if key not in undone}
            trial = Fit(values, self._attempt(values))
            if trial.attempt and trial.score >= least and (trial.is_close or not fit.is_close):
                fit = trial
        return fit

    def _values(self, shares: np.ndarray) -> list[dict[Key, float]]:
        columns = [each.value(column) for each, column in zip(self._unknowns, shares.T)]
        return [
            dict(zip((each.key for each in self._unknowns), row)) for row in np.transpose(columns).tolist()
        ]

    def _tried(self, shares: np.ndarray) -> list[Attempt | None]:
        self._runs += len(shares)
        return self._batch.each(self._attempt, self._values(shares)) if len(shares) else []

    def _attempt(self, values: dict[Key, float]) -> Attempt | None:
        return self._measured(to_rest(self.crash.staged(values), self._has_overshot))

    def _measured(self, run: Recording | None) -> Attempt | None:
        parties = self.crash.parties
        if run is None or (len(parties) > 1 and not run.collisions):
            return None
        indexes = [party.vehicle for party in parties]
        own = {at: impact.seen_by(at)[0] for at in indexes if (impact := impact_of(run, at))}
        return Attempt(
            misses(run),
            [abs(own[at].velocity_before) if at in own else impact_speed(run, at) for at in indexes],
            [own[at].delta_v if at in own else 0.0 for at in indexes],
            [run.mover_tracks.one(-1, at).position for at in indexes],
        )

    def _has_overshot(self, run: Recording) -> bool:
        return any(
            abs(run.mover_tracks.one(-1, at).position - start) > far for at, start, far in self._bounds
        )

    def _optimised(
        self,
        crowd: np.ndarray,
        report: Report,
        progress: float,
        cost: Callable[[Attempt | None], float],
        pull: float,
    ) -> Fit:
        """Where many answers fit, `pull` prefers one amid the crowd."""
        start, middle, spread = self._runs, np.median(crowd, axis=0), crowd.std(axis=0) + 1e-3
        pulls = np.where(np.arange(len(middle)) < self._sought, 1.0, 0.1) * pull

        def costs(columns: np.ndarray) -> np.ndarray:
            report(progress + _EACH_SEARCH * min((self._runs - start) / (_BREEDERS * _GENERATIONS), 1.0))
            shares = columns.T.reshape(-1, len(middle))
            return [cost(each) for each in self._tried(shares)] + ((shares - middle) / spread) ** 2 @ pulls

        breeders = crowd[self._random.permutation(len(crowd))[:_BREEDERS]]
        found = differential_evolution(
            costs,
            [(0, 1)] * len(middle),
            strategy="randtobest1bin",
            maxiter=_GENERATIONS,
            init=breeders,
            seed=self._random,
            tol=0,
            atol=0.003,
            polish=False,
            updating="deferred",
            vectorized=True,
        )
        return Fit(self._values(found.x[None])[0], self._tried(found.x[None])[0])

    def _solution(self, values: dict[Key, float], best: Attempt, crowd: Crowd[Attempt | None]) -> Solution:
        crash, survey = self.crash, Survey(self._drawn, self._chosen)
        scenario, notes = applied(crash, values)
        run = simulate(scenario)
        if crash is not self._drawn and _merit(self._measured(crash.run), _NO_HELP) > _merit(
            self._measured(run)
        ):
            scenario, run = crash.scenario, crash.run  # its slide, run again, is already as good
            values, notes = self._drawn_values(), []
        # A gain too slight to matter is not worth the loss of a driver or an approach.
        if _merit(self._measured(self._drawn.run), _NO_HELP if notes else 0.0) > _merit(self._measured(run)):
            crash, scenario, run = self._drawn, self._drawn.scenario, self._drawn.run
            values, notes = self._drawn_values(), []
        # The figures are those of the scene that is handed back, which a staged run only comes near.
        best, found = self._measured(run) or best, misses(run)
        attempts = [each or best for each in crowd.results]
        speeds, changes = (
            np.array([each.speeds for each in attempts]),
            np.array([each.changes for each in attempts]),
        )
        errors = (
            self._random.normal(size=(20, *speeds.shape)) * _IMPACT_ERROR * np.hypot(changes, 0.3 * speeds)
        )
        spreads, impacts, braking, tripping = np.maximum(speeds + errors, 0), {}, {}, {}
        arrivals = {each.number: each for each in survey.arrivals}
        for column, (index, _, is_parked, _) in enumerate(crash.parties):
            name, speed, spread = crash.scenario.vehicles[index].id, best.speeds[column], spreads[..., column]
            if is_parked:
                speed, spread = 0.0, np.zeros_like(spread)
            impacts[name] = _estimate(speed, spread)
            if (lost_rolling := _lost_since_trip(run, index)) is not None:
                squares = max(speed**2 + lost_rolling, 0.0), (spread**2 + lost_rolling).clip(0)
                tripping[name] = _estimate(math.sqrt(squares[0]), np.sqrt(squares[1]))
            if index in arrivals and arrivals[index].skids_before:
                usual, lost = self._lost_in(arrivals[index], survey, values, crowd.places, spread.shape)
                squares = max(speed**2 + usual, 0.0), (spread**2 + lost).clip(0)  # a slope can outdo ice
                braking[name] = _estimate(math.sqrt(squares[0]), np.sqrt(squares[1]))
        vague = [
            name
            for name, (_, low, high) in impacts.items()
            if high - low > max(_VAGUE * (high + low) / 2, _NARROW)
        ]
        verdict: Verdict = "undecided" if vague else "fits"
        if not is_close(found):
            verdict = "no_fit"
        others = self._others(values, crowd.places)
        moved = [] if run is self._drawn.run else adjustments(self._drawn, crash, values)
        return Solution(
            scenario,
            survey,
            impacts,
            braking,
            others,
            found,
            moved,
            verdict,
            self._runs,
            vague,
            notes,
            tripping,
        )

    def _drawn_values(self) -> dict[Key, float]:
        """Of what is sought, besides the speeds."""
        scenario, values = self._drawn.scenario, {}
        for unknown in self._unknowns[: self._sought]:
            what, index = unknown.key
            if what == "friction":
                values[unknown.key] = scenario.friction
            elif what == "brake":
                values[unknown.key] = scenario.vehicles[index].after_impact.brake
            elif what != "speed":
                values[unknown.key] = 0.0
        return values

    def _lost_in(
        self,
        arrival: Arrival,
        survey: Survey,
        values: dict[Key, float],
        crowd: np.ndarray,
        shape: tuple[int, ...],
    ) -> tuple[float, np.ndarray]:
        """What a skid takes from the square of the speed: at the best values, and over the crowd."""
        skid = longest(arrival.skids_before)
        friction, length = self.crash.scenario.friction, skid.footprint.length
        section = survey.run_up(arrival, skid)
        per_friction = 2 * GRAVITY * arrival.vehicle.figures.tyre_grip * section.grip / max(friction, 1e-9)
        frictions = np.array([each.get(("friction", -1), friction) for each in self._values(crowd)])
        lengths = self._random.normal(length, skid.tolerance, shape).clip(0)
        climbing = 2 * GRAVITY * math.tan(section.angle)
        best = values.get(("friction", -1), friction)
        return (per_friction * best + climbing) * length, (per_friction * frictions + climbing) * lengths

    def _others(self, values: dict[Key, float], crowd: np.ndarray) -> dict[Sought, Estimate]:
        others = {}
        for unknown, column in zip(self._unknowns[: self._sought], crowd.T):
            what, index = unknown.key
            if what != "speed":
                who = self.crash.scenario.vehicles[index].id if index >= 0 else ""
                others[Sought(who, what)] = _estimate(values[unknown.key], unknown.value(column))
        return others


def _lost_since_trip(run: Recording, vehicle: int) -> float | None:
    """Of the square of its speed, by the impact. None unless it had begun to roll over by then."""
    time = tripped_at(run, vehicle)
    if time >= impact_time(run, vehicle):
        return None
    return run.pose(vehicle, time).speed ** 2 - impact_speed(run, vehicle) ** 2


def _merit(attempt: Attempt | None, bonus: float = 0.0) -> tuple[bool, float]:
    return (is_close(attempt.misses), score(attempt.misses) + bonus) if attempt else (False, 0.0)


def _cost(attempt: Attempt | None) -> float:
    """How unlikely the evidence is, as a logarithm, allowing for the model's own error."""
    if attempt is None:
        return HOPELESS
    return sum(
        (_TAILS + _dimensions(each)) / 2 * math.log1p(each.deviations**2 / _TAILS) for each in attempt.misses
    )


def _dimensions(miss: Miss) -> int:
    return 2 if miss.what == Clue.REST_POSITION else 1


def _measured_cost(attempt: Attempt | None) -> float:
    """The same, if the model were exact."""
    return _cost(
        attempt and attempt._replace(misses=[each._replace(model_error=0.0) for each in attempt.misses])
    )


def _estimate(best: float, spread: np.ndarray) -> Estimate:
    low, high = np.quantile(spread, (0.05, 0.95)).tolist()
    return Estimate(float(best), min(low, float(best)), max(high, float(best)))

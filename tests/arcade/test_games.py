"""The debrief, hazard perception, the phone, puzzles and the class's results."""

import math
from functools import cache

import numpy as np
import pytest
from pytest import approx

import game
from game.analysis.background import finished
from game.arcade.clips import clip_round
from game.arcade.debrief import Debrief, incident_after
from game.arcade.outing import Outing
from game.arcade.perception import presses_allowed, spotted
from game.arcade.phone import KEYS, Phone
from game.arcade.puzzles import PUZZLES, Puzzle
from game.arcade.results import Result, Results
from game.arcade.route import Route
from game.arcade.trip import Trip
from game.assets import user_folder
from game.formats.wording.units import UNITS
from game.scenario.edits.parts import changed
from game.scenario.vehicles.vehicle import Keyframe
from tests.arcade.test_drives import careful


@cache
def crash(seed, reaction=2.6):
    """At the limit, braking so long after the first real hazard shows."""
    outing = Outing(Route(seed=seed, short=True))
    real = next(each for each in outing.course.scenes if each.is_real)
    while not outing.is_over and outing.step < 14_000:
        brakes = (
            outing.step * outing.dt > outing.cued_at.get(real.vehicles[0], math.inf) + real.shows + reaction
        )
        spots, _ = outing.course.roadway.spots(outing.poses_now.position[:1].astype(complex))
        speeds_up = not brakes and outing.poses_now.speed[0] < 13.8
        outing.hold(float(brakes), float(speeds_up), -0.3 * (float(spots[0].imag) + 1.5))
        outing.advance(12)
    run = outing.recording()
    return outing, run, incident_after(Trip(run), 0)


def test_the_debrief_times_the_reaction_and_its_speed_does_stop_in_time():
    outing, run, incident = crash(1)
    debrief = Debrief(outing, run, incident)
    assert incident.is_crash and debrief.reaction == approx(2.6, abs=0.08)
    own = run.scenario.vehicles[0]
    inputs = [{"t": 0, "throttle": 0.04}, {"t": debrief.reaction, "brake": 1}]
    start, driver = changed(own.start, x=0.0, speed=debrief.safe_speed), changed(own.driver, inputs=inputs)
    alone = game.parse({"vehicles": [changed(own, start=start, driver=driver)], "duration": 8})
    assert debrief.distance - 4 < game.simulate(alone).tracks.x[-1, 0] < debrief.distance
    assert UNITS["metric"].speed_limit(debrief.safe_speed) in debrief.findings(UNITS["metric"])[-1]


def test_a_late_stop_is_a_near_miss_and_an_early_one_is_none():
    kinds = [incident and incident.is_crash for *_, incident in (crash(1, 0.7), crash(1, 1.9), crash(1))]
    assert kinds == [None, False, True]


def test_a_head_on_from_the_wrong_lane_is_put_down_to_the_lane_and_a_hazard_never_is():
    outing = Outing(Route(seed=12, short=True))
    outing.hold(0, 0.5, 1)
    outing.advance(200)
    outing.hold(0, 0.1, 0)
    outing.advance(outing.last_step)
    for own, run, blames_the_lane in ((outing, outing.recording(), True), (*crash(1)[:2], False)):
        findings = Debrief(own, run, incident_after(Trip(run), 0)).findings(UNITS["metric"])
        assert ("out of your lane" in findings[0]) == blames_the_lane


def test_the_clip_for_the_editor_has_the_same_crash():
    _, run, incident = crash(1)
    own, again = run.collisions[0], game.simulate(clip_round(run, incident.time)).collisions[0]
    assert again.start == approx(5, abs=0.02) and again.point == approx(own.point, abs=0.2)
    assert again.first.delta_v == approx(own.first.delta_v, rel=0.1)


def test_earlier_presses_score_more_and_pressing_all_the_time_scores_nothing():
    outing = careful(0)
    shows = [each.shows_at for each in spotted(outing, [])]

    def points(presses):
        return sum(each.points for each in spotted(outing, presses))

    late = [points([each + delay for each in shows]) / len(shows) for delay in (-2, 0.1, 0.7, 2.2, 3)]
    assert late == [0, 5, 4, 1, 0]
    assert points(np.arange(0, 60, 1.0).tolist()) == 0
    assert points([shows[0] + each for each in (-1, 0, 1, 2)]) == 0 and presses_allowed(outing) >= 4


def test_a_message_stays_until_the_right_keys_are_typed():
    phone = Phone(Route())
    now = phone.arrives_at
    phone.tap((phone.taps[0] + 1) % KEYS, now)
    assert phone.tapped == 0 and phone.is_open(now) and not phone.is_open(now - 0.1)
    for key in list(phone.taps):
        phone.tap(key, now + 2)
    assert not phone.is_open(now + 2)


@pytest.mark.parametrize("name", PUZZLES)
def test_the_least_change_earns_three_stars_and_a_little_less_earns_none(name):
    puzzle = Puzzle(name)
    least = finished(puzzle.least())
    ((dial, value),) = least.items()
    start, end, _ = puzzle.dials[dial]
    tries = {}, {dial: start + 0.9 * (value - start)}, least, {dial: end}
    assert [puzzle.stars(each, least) for each in tries[:3]] == [0, 0, 3] and puzzle.stars(
        tries[3], least
    ) < 3
    assert not game.simulate(puzzle.staged(least)).blows_on(puzzle.scenario.index_of(puzzle.driver))


def test_the_table_keeps_each_players_best_survives_a_bad_file_and_is_wiped():
    route, track = Route(), (Keyframe(t=0, x=0, y=0),)
    for name, points in (("Ana", 500), ("Bo", 700), ("ana", 800), ("Bo", 100)):
        Results().add(Result(game="drive", name=name, points=points, route=route, track=track))
    (user_folder() / "results" / "broken.json").write_text("{")
    results = Results()
    assert [(each.name, each.points) for each in results.table("drive", route)] == [("ana", 800), ("Bo", 700)]
    assert results.ghost(route).points == 800 and not results.table("drive", Route(seed=2))
    results.wipe()
    assert not list((user_folder() / "results").iterdir())


def findings_with(*moves, handicap="none"):
    """Those moves follow the first braking of a driver who is early enough, and are timed from it."""
    early = crash(1, 1.5)[0]
    first = next(each for each in early.moves if each.brake)
    later = [first._replace(step=first.step + round(240 * t), brake=b, throttle=p) for t, b, p in moves]
    outing = Outing(
        early.course.route, handicap, moves=[each for each in early.moves if each.step < first.step] + later
    )
    outing.advance(outing.last_step)
    return " ".join(
        Debrief(outing, run := outing.recording(), incident_after(Trip(run), 0)).findings(UNITS["metric"])
    )


def test_the_debrief_tells_braking_that_came_slowly_from_braking_that_was_let_go():
    assert "hard only after 2.7 s" in findings_with((0, 0.25, 0), (1.2, 1, 0))
    assert "then let go" in findings_with((0, 1, 0), (0.4, 0, 1))


def test_taps_on_the_brake_are_a_reaction_and_a_press_that_never_reached_the_car_is_none():
    assert "reacted in 1.5 s" in findings_with((0, 0.4, 0), (0.3, 0, 0), (0.5, 0.4, 0), (0.8, 0, 0))
    drunk = findings_with((0, 0, 0), (1.1, 1, 0), handicap="drunk")
    assert "before the car felt it" in drunk and "reacted" not in drunk
    assert "0.4 s sooner" in findings_with((0, 0.25, 0), handicap="tired")


@pytest.mark.parametrize("reaction", [1.9, 2.6])
def test_the_clip_of_a_near_miss_or_a_crash_ends_where_the_drive_was_paused(reaction):
    outing = Outing((driven := crash(1, reaction))[0].course.route, moves=driven[0].moves)
    outing.advance(round(240 * (driven[2].time + 1.2)))
    assert clip_round(outing.recording(), driven[2].time).duration == approx(6.2, abs=0.11)

"""Courses, steering, the score and saved drives."""

import hashlib
import math
from functools import cache

import numpy as np
import pytest
from pytest import approx

import game
from benchmarks.players import driven, route_for
from benchmarks.scenes import scene
from game.analysis.background import finished
from game.arcade.course import course_of
from game.arcade.drive_file import SavedDrive
from game.arcade.hazards import HAZARDS
from game.arcade.outing import Outing
from game.arcade.players import STYLES
from game.arcade.route import PLACES, Route
from game.arcade.score import score_of, score_so_far
from game.arcade.trip import Trip
from game.formats.storage.part_file import load_part, save_part
from game.scenario.file.loading import bundled_names


@cache
def careful(seed):
    return driven(route_for(seed, short=True), "careful")


@pytest.mark.parametrize("seed", range(9))
def test_a_careful_player_finishes_unharmed_in_every_place_and_condition(seed):
    score = score_of(careful(seed).recording())
    assert score.done == 1 and not score.crashed and not score.costs and score.total > 700
    assert 45 < score.time < 100


@pytest.mark.parametrize("style", list(STYLES)[1:])
def test_every_other_player_loses_to_the_careful_one(style):
    for seed in range(2):
        own = score_of(driven(route_for(seed, short=True), style).recording())
        assert own.total < score_of(careful(seed).recording()).total


def test_standing_still_earns_next_to_nothing():
    outing = Outing(Route(place="country"))
    outing.hold(1, 0, 0)
    outing.advance(outing.last_step)
    assert score_of(outing.recording()).total == 0


def test_a_player_who_never_brakes_meets_a_real_hazard_and_earns_nothing():
    for seed in range(6):
        outing = Outing(Route(seed=seed, short=True))
        while not outing.is_over:
            outing.hold(0, float(outing.poses_now.speed[0] < 13.5), -0.3 * _astray(outing))
            outing.advance(24)
        run = outing.recording()
        assert outing.course.scene_of(run.blows_on(0)[0][1]).is_real and score_of(run).total == 0


def _astray(outing):
    spots, _ = outing.course.roadway.spots(outing.poses_now.position[:1].astype(complex))
    return float(spots[0].imag) - outing.course.route.kind.own_lane


def test_hazards_come_from_levels_and_differ_with_the_seed():
    assert {each.level for each in HAZARDS.values()} <= set(bundled_names())
    orders = [tuple(each[:3] for each in course_of(Route(seed=seed)).scenes) for seed in range(8)]
    assert len(set(orders)) == 8 and all({real for *_, real in each} == {True, False} for each in orders)


def test_the_courses_of_format_1_never_change():
    courses = [course_of(Route(place=place, seed=7)) for place in PLACES]
    shapes = [
        (
            [(each.hazard, round(each.station), each.is_real) for each in course.scenes],
            [(each.model, round(each.keyframes[-1].x)) for each in course.scenario.vehicles[1:]],
            len(course.scenario.obstacles),
        )
        for course in courses
    ]
    assert hashlib.sha256(repr(shapes).encode()).hexdigest()[:12] == "ee71d50c6f8d"


def test_a_saved_drive_replays_exactly(tmp_path):
    save_part(SavedDrive.of(careful(0), "Ana"), tmp_path / "drive.json")
    again = finished(load_part(SavedDrive, tmp_path / "drive.json").replayed())
    assert again.recording().frames.tobytes() == careful(0).recording().frames.tobytes()


def test_the_score_is_the_same_however_the_drive_is_watched():
    outing = SavedDrive.of(careful(3), "").outing()
    trip = Trip(outing.recording())
    while not outing.is_over:
        outing.advance(173)
        trip.follow(outing.recording())
    assert score_so_far(trip) == score_of(careful(3).recording())


def test_driving_on_the_left_is_the_mirror_image():
    left = driven(route_for(1, short=True, traffic="left"), "careful").recording()
    assert score_of(left).total == approx(score_of(careful(1).recording()).total, abs=5)
    assert left.pose(0, 30).position == approx(
        careful(1).recording().pose(0, 30).position.conjugate(), abs=0.3
    )


@pytest.mark.parametrize(("place", "throttle"), [("town", 0), ("country", 0.5), ("motorway", 1)])
def test_a_second_of_steering_moves_about_a_lane_at_any_speed_and_then_straightens(place, throttle):
    outing = Outing(Route(place=place))
    outing.hold(0, throttle, 0)
    outing.advance(480)
    outing.hold(0, 0.1, 1)
    outing.advance(240)
    outing.hold(0, 0.1, 0)
    outing.advance(600)
    track = outing.recording().tracks[:, 0]
    assert 2.3 < track.y[-1] - track.y[0] < 3.6 and abs(track.heading[-1]) < 0.01
    assert track.y.max() - track.y[-1] < 0.1


def test_a_drunk_players_brake_comes_late():
    starts = []
    for handicap in ("none", "drunk"):
        outing = Outing(Route(), handicap)
        outing.hold(1, 0, 0)
        outing.advance(480)
        starts.append(outing.recording().tracks.brake[:, 0].astype(bool).argmax() * outing.dt)
    assert starts[0] < 0.02 and starts[1] - starts[0] == approx(0.8, abs=0.01)


def keyed(name, y, speed, x=60, **more):
    keys = [{"t": 0, "x": x, "y": y, "heading": 0}, {"t": 20, "x": x + 20 * speed, "y": y}]
    return {"id": name, "keyframes": keys[: 2 if speed else 1], **more}


RED = {"kind": "light", "x": 150, "y": -1.75, "phases": {"red": 60, "offset": 15}}


@pytest.mark.parametrize(
    ("vehicles", "controls", "costs"),
    [
        ([keyed("you", -1.75, 13.8)], [], {}),
        ([keyed("you", -1.75, 13.889 * 1.23)], [], {"speeding": 600}),
        ([keyed("you", -1.75, 10), keyed("van", -1.75, 10, 72.1)], [], {"tailgating": 400}),
        ([keyed("you", -1.75, 10)], [RED], {"red_light": 250}),
        ([keyed("you", -4, 10)], [], {"off_road": 800}),
        ([keyed("you", 1.75, 10)], [], {"out_of_lane": 240}),
        (
            [keyed("you", -1.75, 13.8), keyed("walker", -3.65, 0, 150, model="pedestrian")],
            [],
            {"crowding": 75},
        ),
    ],
)
def test_each_offence_costs_what_the_manual_says(vehicles, controls, costs):
    road = {"points": [{"x": 0, "y": 0}, {"x": 700, "y": 0}]}
    run = game.simulate(scene(*vehicles, roads=[road], controls=controls, duration=20))
    assert score_of(run).costs == approx(costs, rel=0.07)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer Crashlab"),
        ({"moves": [[9, 0, 0, 0], [3, 0, 0, 0]]}, r"moves\[1\]"),
        ({"moves": [[1, 0, 7, 0]]}, r"moves\[0\]"),
        ({"moves": [[1, 0, 0, 0]] * 50_001}, "moves"),
        ({"route": {"place": "moon"}}, "route.place"),
    ],
)
def test_a_bad_drive_file_is_refused_with_its_place(saved, change, cause):
    with pytest.raises(game.CrashlabError, match=cause):
        load_part(SavedDrive, saved({"kind": "drive", "route": {}, "moves": []} | change))


def test_no_control_makes_a_drive_fail():
    random = np.random.default_rng(1)
    for seed in range(6):
        outing = Outing(route_for(seed, short=True))
        while not outing.is_over and outing.step < 7000:
            outing.hold(float(random.random() < 0.1), random.random(), random.uniform(-1, 1))
            outing.advance(int(random.integers(1, 500)))
        score = score_of(outing.recording())
        assert 0 <= score.total <= 1000 and math.isfinite(score.done)

"""A run that ends once its outcome is settled."""

import pytest
from pytest import approx

import game
from game.analysis.gaps import closest
from game.simulation.batch import to_rest
from game.simulation.settling import settled
from tests.analysis.what_if.scenes import short_scene, steady
from tests.physics.test_drivers import standing


@pytest.mark.parametrize("name", ["red-light", "fog-pile-up", "unseen-motorcycle", "stop-sign-defensive"])
def test_stopping_a_run_once_all_is_still_changes_nothing(name):
    short, whole = to_rest(game.load(name)), game.simulate(game.load(name))
    assert short.mover_tracks[-1].position == approx(whole.mover_tracks[-1].position, abs=0.01)
    assert len(short.collisions) == len(whole.collisions) and (short.duration < whole.duration) == bool(
        len(whole.collisions)
    )


@pytest.mark.parametrize(
    ("other", "meets_at"),
    [
        (steady("b", 104.7, 0, 9.5), 200),
        (steady("b", 2004.7, 0, -10), 100),
        (steady("b", 400, -400, 0, 10), 39.7),
        (
            {"id": "b", "keyframes": [{"t": t, "x": 500, "y": y} for t, y in ((0, 20), (40, 20), (50, 0))]},
            49.7,
        ),
    ],
)
def test_a_settled_run_finds_a_crash_long_after_the_scenes_end(other, meets_at):
    assert settled(short_scene(steady("a", 0, 0, 10), other)).collisions[0].start == approx(meets_at, abs=0.3)


def test_a_run_is_settled_soon_if_nothing_can_meet():
    others = (
        steady("oncoming", 900, 3.5, -10),
        steady("faster", 20, 0, 11),
        standing("parked", "sedan", 300, -3),
    )
    run = settled(short_scene(steady("a", 0, 0, 10), *others, duration=500))
    assert run.duration < 10 and not run.collisions


def test_a_vehicle_is_in_the_way_only_while_it_is_there():
    keys = [{"t": t, "x": 300, "y": 0} for t in (20, 25)]
    for visit, crashes in (({"appears": True}, 1), ({"appears": True, "leaves": True}, 0)):
        run = settled(short_scene(steady("a", 0, 0, 10), {"id": "b", "keyframes": keys} | visit))
        assert len(run.collisions) == crashes
    assert closest(run, 0) == approx(50 - 4.7, abs=0.3)

"""A fit is written back into the user's scene."""

import pytest
from pytest import approx

import game
from benchmarks.scenes import scene
from game.analysis.reconstruction.fit import misses
from game.analysis.reconstruction.restaging import Restaging
from game.analysis.reconstruction.writing_back import applied
from game.scenario.file.loading import case_names
from tests.analysis.scenes import WALL, keyed


@pytest.mark.parametrize("name", case_names())
def test_a_case_file_starts_wrong_and_its_reveal_fits(name):
    case = game.load(name)
    truth = applied(
        Restaging(case), {("speed", case.index_of(who)): speed for who, speed in case.case.speeds.items()}
    ).scenario
    assert not all(each.fits for each in misses(game.simulate(case))) and all(
        each.fits for each in misses(game.simulate(truth))
    )


def rear_end(driver=None):
    ahead = keyed("ahead", (0, 0, 0, 15), (1, 15, 0, 15), (3, 30, 0, 0))
    return Restaging(scene(ahead, keyed("behind", (0, -18, 0), (8, 102, 0), driver=driver), duration=9))


@pytest.mark.parametrize("driver", [None, {}])
@pytest.mark.parametrize("speed", [0, 2])
def test_a_fit_keeps_its_speeds_when_the_car_ahead_had_nearly_stopped(driver, speed):
    fitted, notes = applied(rear_end(driver), {("speed", 0): speed, ("speed", 1): 12})
    run = game.simulate(fitted)
    assert [each["impact_speed"] for each in run.summary()["vehicles"].values()] == approx(
        [speed, 12], abs=0.3
    )
    assert run.tracks.velocity.real[0, 0] == approx(15, abs=0.5) and "straight approach for ahead" in notes[0]
    assert ("no reacting driver for behind" in notes[-1]) == (driver is not None)


def test_a_car_that_hit_a_wall_can_be_tried_at_no_speed():
    crash = Restaging(scene(keyed("a", (0, 0, 0), (8, 160, 0)), obstacles=[WALL]))
    assert game.simulate(applied(crash, {("speed", 0): 0}).scenario).entities.dents.max() == 0


def test_a_fit_that_no_approach_leads_to_starts_at_the_impact():
    # At these speeds, the one ahead would have had to come from behind.
    fitted, (note,) = applied(rear_end(), {("speed", 0): 6, ("speed", 1): 9})
    found = [each["impact_speed"] for each in game.simulate(fitted).summary()["vehicles"].values()]
    assert "starts at the impact" in note and found == approx([6, 9], abs=0.3)
    with pytest.raises(game.CrashlabError, match="can't meet there"):
        applied(rear_end(), {("speed", 0): 12, ("speed", 1): 1})

"""The calls that the manual gives to Python programs."""

import pytest

import game


@pytest.mark.parametrize("unread", ["red-light", {"vehicles": []}])
def test_simulate_says_how_to_make_a_scenario_of_a_name_or_a_dict(unread):
    with pytest.raises(game.CrashlabError, match=r"game\.load and game\.parse"):
        game.simulate(unread)


def test_frames_are_still_records_by_step_and_vehicle():
    run = game.simulate(game.load("red-light"))
    assert run.frames.shape == (len(run.times), 2)
    assert run.frames["x"][-1, 0] == pytest.approx(run.summary()["vehicles"]["red"]["rest"]["x"], abs=1e-4)

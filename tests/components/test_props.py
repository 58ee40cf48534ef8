"""Cones, bins and signs."""

import numpy as np
import pytest
from pytest import approx

from benchmarks.scenes import car, scene
from game import simulate
from game.components.debris import GLASS, Debris
from game.components.playback import Playback
from game.components.stage import Stage
from game.constants import GRAVITY
from game.scenario.prop import PROPS


def pieces_at(stage, time):
    Playback(stage, time)
    return stage.draw(time)[0].pieces


@pytest.mark.parametrize("kind", PROPS)
def test_a_prop_flies_and_slides_and_changes_nothing_else(kind):
    props = [{"kind": kind, "x": 8, "y": 0.4}, {"kind": kind, "x": 8, "y": 5}]
    stage = Stage(scene(car("a", speed=10), props=props))
    assert stage.recording.frames.tobytes() == simulate(scene(car("a", speed=10))).frames.tobytes()
    hit, spared = pieces_at(stage, 5)[kind]
    assert spared["place"].tolist() == [8, 5, 0] and hit["turn"][2, 2] == approx(0, abs=1e-6)
    assert pieces_at(stage, 0.2)[kind]["place"][0].tolist() == approx([8, 0.4, 0])

    (knock,) = next(each for each in stage.components if each.id == "props").scatter.knocks.values()
    slowing = np.diff(np.abs(np.diff(knock.places))[-20:-2]) / (2 * stage.recording.dt) ** 2
    assert slowing == approx(-0.6 * GRAVITY, rel=0.01)
    first_speed = abs(knock.places[2] - knock.places[1]) / (2 * stage.recording.dt)
    assert 10 < first_speed < 1.3 * 10 + 0.5  # off a far heavier body, at most (1 + e) v


def test_debris_grows_with_the_crush_energy_and_comes_to_rest_on_the_road():
    def shards(speed):
        stage = Stage(scene(car("a", speed=speed), car("b", 8, 0, 90), duration=8))
        assert any(isinstance(each, Debris) for each in stage.components)
        assert "shard" not in pieces_at(stage, 0.1)
        return pieces_at(stage, 8)["shard"], stage.recording.summary()["energy"]["crush"]

    (few, gentle), (many, hard) = shards(12), shards(28)
    # Windows burst whatever the energy, so glass is not counted.
    counts = [(np.abs(each["colour"] - GLASS).max(axis=1) > 0.01).sum() for each in (few, many)]
    assert counts[1] / counts[0] == approx(hard / gentle, rel=0.3)
    assert many["place"][:, 2] == approx(0.01, abs=1e-4)

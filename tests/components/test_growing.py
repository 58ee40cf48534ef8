"""A run that grows as it plays shows and sounds as one that was run at once."""

import numpy as np
import pytest

import game
from benchmarks.scenes import car, scene
from benchmarks.window import pile_up
from game.components.playback import Playback
from game.components.sound import Sound
from game.components.stage import Stage
from game.simulation.simulation import Simulation


def along_a_rail():
    obstacles = [
        {"kind": "rail", "from": [0, 3], "to": [80, 3]},
        {"kind": "wall", "from": [45, -9], "to": [45, 2]},
    ]
    props = [{"kind": "cone", "x": 3, "y": 0.4}]
    return scene(car("a", 0, 0, 15, 28), obstacles=obstacles, props=props, weather="rain", duration=3)


def rolling_through_a_fence():
    thrown = {
        "id": "a",
        "model": "suv",
        "start": {"x": 0, "y": 0, "roll": 23, "lift": 0.5, "velocity": [0, -19, 0]},
    }
    soil = {"kind": "soil", "x": 0, "y": -30, "length": 30, "width": 30}
    obstacles = [{"kind": "fence", "from": [-8, -9], "to": [8, -9]}, {"kind": "sign_post", "x": 0, "y": -3}]
    return scene(thrown, patches=[soil], obstacles=obstacles, duration=2)


def picture(stage, time):
    """Without the lamps, which a parked car has on from the start only if it is known to be hit."""
    canvas = stage.draw(time)[0]
    parts = {"marks": canvas.marks[: 6 * canvas.marks["time"][::6].searchsorted(time - 1 / 60)]}
    parts |= {"dents": canvas.dents, "bends": np.array(canvas.bends), **canvas.sprites, **canvas.pieces}
    parts |= {
        "roofs": canvas.roofs,
        "burst": canvas.burst,
        "fallen": np.array([each.turn for each in canvas.fallen]),
    }
    return {name: each.tobytes() for name, each in parts.items() if len(each) and name != "lamps"}


def sound(stage, time):
    (track,) = (each.soundtrack for each in stage.components if isinstance(each, Sound))
    return track.mix(time, 2000)


@pytest.mark.parametrize(
    ("scenario", "shown"),
    [
        (along_a_rail, {"marks", "dents", "bends", "sparks", "smoke", "shard", "cone"}),
        (rolling_through_a_fence, {"marks", "sparks", "smoke", "shard", "clod", "stump", "fallen"}),
        (lambda: pile_up(12).model_copy(update={"duration": 2}), {"marks", "sparks", "smoke", "shard"}),
    ],
)
def test_live_and_after_a_scrub_it_is_the_run_that_was_made_at_once(scenario, shown):
    live, whole = Playback(Stage(scenario(), is_live=True)), Playback(Stage(scenario()))
    live.playing, seen = True, {}
    sound(live.stage, 0)  # from then on, it follows the run
    for elapsed in [0.003, 0.11, 0.017, 0.06] * 20:
        live.advance(elapsed)
        assert live.stage.recording.duration < live.time + 0.005
        whole.seek(live.step / 240)
        seen[live.step] = picture(live.stage, whole.time)
        assert seen[live.step] == picture(whole.stage, whole.time)
    assert shown <= {name for each in seen.values() for name in each}
    for step in list(seen)[::-7]:
        live.seek(step / 240)
        assert picture(live.stage, live.time) == seen[step]
        assert sound(live.stage, live.time) == pytest.approx(sound(whole.stage, live.time), abs=1e-6)


def test_collisions_are_grouped_alike_however_often_they_are_asked_for():
    simulation, recordings = Simulation(pile_up(16).model_copy(update={"duration": 3})), []
    while not simulation.is_over:
        simulation.advance(3)
        recordings.append(simulation.recording())
        if len(recordings) != 50:
            assert len(recordings[-1].touches.collision) == len(recordings[-1].touches)
    whole = game.simulate(simulation.scenario)
    assert recordings[-1].collisions == whole.collisions and len(whole.collisions) > 15
    assert recordings[-1].touches.collision.tolist() == whole.touches.collision.tolist()
    # An early recording stays as it was, whether it was read before the later ones or after.
    for early in recordings[48:50]:
        fresh = Simulation(simulation.scenario)
        fresh.advance(early.last_step)
        assert early.collisions == fresh.recording().collisions != []


def test_in_a_live_run_a_car_signals_before_its_turn_and_one_that_waits_has_its_lights_on():
    live, whole = Stage(game.load("left-turn"), is_live=True), Stage(game.load("left-turn"))
    for time in (2.2, 2.9):
        live.run_to(round(240 * time))
        assert live.draw(time)[0].indicators.tolist() == whole.draw(time)[0].indicators.tolist()
    assert live.draw(2.9)[0].indicators.any()
    keys = [{"t": t, "x": x, "y": 9, "speed": v} for t, x, v in ((0, 0, 0), (2, 0, 0), (4, 9, 9))]
    waiting = Stage(scene({"id": "waits", "keyframes": keys}, car("parked")), is_live=True)
    assert waiting.recording.is_running.tolist() == [True, False]

"""A fallen person is drawn full length."""

import numpy as np

from game.components.stage import Stage
from game.render.passes.room_to_lie import make_room
from tests.physics.test_people import pinned


def test_a_pinned_person_and_the_debris_are_drawn_on_this_side_of_the_wall():
    run = pinned(15, "sedan")
    frames = run.mover_poses(run.duration)
    make_room(run, frames, np.array([1]))
    head = complex(np.sin(frames[1].pitch), -np.sin(frames[1].roll)) * np.exp(1j * frames[1].heading)
    assert abs(head) > 0.95 and frames[1].x + abs(head.real) < 0.7
    shards = Stage(run.scenario).draw(run.duration)[0].pieces["shard"]["place"]
    assert len(shards) > 50 and shards[:, 0].max() < 0.7

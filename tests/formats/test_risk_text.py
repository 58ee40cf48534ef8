"""Whoever has no estimate of their risk is given the reason that applies to them."""

import pytest

import game
from benchmarks.scenes import car, scene
from game.formats.wording.risk_text import no_estimate_notes


def notes_of(scenario):
    run = game.simulate(scenario)
    notes = no_estimate_notes(run)
    for collision, own in zip(run.summary()["collisions"], notes, strict=True):
        missing = [name for name, figures in collision["vehicles"].items() if not figures["risk"]]
        assert [note.partition(":")[0] for note in own] == missing
    return " ".join(note for own in notes for note in own)


@pytest.mark.parametrize(
    ("level", "reason"),
    [
        ("loaded-truck", "not a car"),
        ("child-behind-van", "a child"),
        ("unseen-motorcycle", "a rider"),
    ],
)
def test_a_level_gives_its_own_reason(level, reason):
    notes = notes_of(game.load(level))
    assert reason in notes
    assert ("a child" in notes) == (reason == "a child")


def test_a_car_that_a_lorry_presses_against_a_wall_has_none():
    wall = {"kind": "wall", "from": [12.2, -5], "to": [12.2, 5]}
    pinned = scene(car("lorry", speed=10, model="truck"), car("a", 10), obstacles=[wall], duration=2)
    assert "a: no curve fits a car that is crushed between two things" in notes_of(pinned)


@pytest.mark.parametrize(
    ("model", "aside", "reason"), [("bus", 0, "anything but a car"), ("sedan", 1.1, "only brushed")]
)
def test_an_adult_has_none_unless_a_car_runs_them_down(model, aside, reason):
    walker = car("walker", 12, aside, model="pedestrian")
    assert reason in notes_of(scene(car("a", speed=10, model=model), walker, duration=2))

"""An error has its file, its place and its cause as fields."""

import pytest

import game
from benchmarks.scenes import car
from game.formats.tables.table import read_table
from game.scenario.edits.builds import with_section

KEY = {"t": 0, "x": 0, "y": 0}


def refusal(action, *arguments, **options):
    with pytest.raises(game.CrashlabError) as caught:
        action(*arguments, **options)
    return caught.value


@pytest.mark.parametrize(
    ("content", "keys", "cause"),
    [
        ({"friction": -1}, ("friction",), "must be at least 0, not -1"),
        ({"light": "noon"}, ("light",), "must be 'day', 'dusk' or 'night', not \"noon\""),
        (
            {"props": [{"kind": "hat", "x": 0, "y": 0}]},
            ("props", 0, "kind"),
            "must be 'cone', 'bin' or 'sign'",
        ),
        ({"lesson": {"topics": ["x"]}}, ("lesson", "topics", 0), "must be 'following', "),
        ({"obstacles": [{"kind": "tree", "x": 0}]}, ("obstacles", 0, "y"), "is missing"),
        ({"vehicles": [car("a"), car("a", 9)]}, ("vehicles", 1, "id"), '"a" is used twice'),
        ({"vehicles": [{"id": "a", "keyframes": [KEY, KEY]}]}, ("vehicles", 0, "keyframes", 1), "has t = 0"),
        (
            {"vehicles": [car("a") | {"spec": {"cg_height": 4}}]},
            ("vehicles", 0, "spec", "cg_height"),
            "4 m puts",
        ),
        ({"vehicles": [car("a"), car("b", 1)]}, ("vehicles", 0), '"a" and "b" overlap'),
    ],
)
def test_a_bad_scenario_is_refused_with_the_keys_that_lead_to_the_fault(saved, content, keys, cause):
    path = saved({"vehicles": []} | content)
    error = refusal(lambda: game.simulate(game.load(path)))
    assert (error.source, error.keys) == (str(path), keys) and error.cause.startswith(cause)


def test_further_problems_come_with_the_first():
    error = refusal(game.parse, {"vehicles": [], "friction": -1, "duration": "long"}, "mine")
    assert [(each.source, each.keys) for each in (error, *error.more)] == [
        ("mine", ("duration",)),
        ("mine", ("friction",)),
    ]


def test_bad_json_has_a_line_and_a_column(saved):
    error = refusal(game.load, saved('{\n  "vehicles": ?\n}'))
    assert (error.line, error.column, error.keys) == (2, 15, ())


def test_a_bad_cell_has_a_line_and_a_heading(saved):
    table = read_table(saved("time,speed\n0,1\n1,fast\n", "a.csv"))
    error = refusal(table.numbers, 1)
    assert (error.line, error.column, error.cause) == (3, '"speed"', '"fast" is not a number')


def test_an_edit_is_refused_with_the_keys_of_its_part():
    vehicle = game.parse({"vehicles": [car("a")]}).vehicles[0]
    error = refusal(with_section, vehicle, "spec", cg_to_front_axle=4)
    assert (error.source, error.keys) == ("", ("spec", "cg_to_front_axle"))
    assert "cg_to_front_axle" not in error.cause

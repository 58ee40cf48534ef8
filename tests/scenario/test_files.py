import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import game
from game.scenario.file.loading import load_twin

KEY = {"t": 0, "x": 0, "y": 0}
CAR = {"id": "a", "keyframes": [KEY]}


def with_car(**changes):
    return {"vehicles": [CAR | changes]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ('{"vehicles": [\n  {"id": "a"},\n]}', "is not valid JSON"),
        ('{"vehicles": [], "duration": 1, "duration": 2}', 'the key "duration" appears twice'),
        ('{"vehicles": [], "friction": NaN}', "friction: must be a finite number"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ([], "must be an object"),
        ({}, "vehicles: is missing"),
        ({"vehicels": []}, 'vehicels: unknown key; did you mean "vehicles"?'),
        ({"format": 7, "novelty": 1}, "format: is 7, from a newer Crashlab"),
        ({"vehicles": [CAR, CAR]}, 'vehicles[1].id: "a" is used twice'),
        ({"vehicles": [], "friction": -1}, "friction: must be at least 0, not -1"),
        ({"vehicles": [{"id": "a"}]}, 'vehicles[0]: needs either "keyframes"'),
        (with_car(start={"x": 0, "y": 0}), 'vehicles[0]: has both "keyframes" and "start"'),
        (with_car(model="tank"), "vehicles[0].model: must be"),
        (with_car(spec={"mas": 1}), 'vehicles[0].spec.mas: unknown key; did you mean "mass"?'),
        (with_car(spec={"mass": True}), "vehicles[0].spec.mass: must be a number, not true"),
        (with_car(spec={"cg_to_front_axle": 4}), "behind the rear axle"),
        (with_car(aero={"frontal_cd": 1.5}), "vehicles[0].aero.frontal_cd: must be at most 1"),
        (with_car(keyframes=[KEY, KEY]), "keyframes[1]: has t = 0, which must be later"),
        (with_car(keyframes=[KEY, KEY | {"t": 1, "x": 900}]), "can only be reached at 900 m/s"),
        (with_car(keyframes=[KEY | {"Speed": 3}]), 'keyframes[0].Speed: unknown key; did you mean "speed"?'),
        (
            {"vehicles": [], "obstacles": [{"kind": "wall", "form": [0, 0]}]},
            'obstacles[0].form: unknown key; did you mean "from"?',
        ),
        ({"vehicles": [], "obstacles": [{"kind": "moat"}]}, "obstacles[0]: kind must be one of"),
        ({"vehicles": [CAR | {"id": str(n)} for n in range(100)], "duration": 600}, "past the limit"),
    ],
)
def test_a_broken_scenario_names_the_file_the_key_and_the_cause(saved, content, message):
    path = saved(content)
    with pytest.raises(game.CrashlabError) as refusal:
        game.load(path)
    assert str(refusal.value).startswith(f"{path}: ") and message in str(refusal.value).splitlines()[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_the_same(tmp_path, encoding):
    data = with_car(model="SUV") | {"title": "Straße 事故"}
    path = tmp_path / "事故.json"
    path.write_text(json.dumps(data, indent=2, ensure_ascii=False), encoding=encoding, newline="\r\n")
    assert game.load(path).model_dump() == game.parse(data).model_dump()


def test_a_misspelt_level_gets_the_nearest_name():
    with pytest.raises(game.CrashlabError, match='did you mean "red-light"'):
        game.load("redlite")


def test_a_twin_is_found_beside_its_crash(saved):
    saved(with_car() | {"title": "Safe"}, "safe.json")
    assert load_twin(game.load(saved(with_car() | {"defensive": "safe"}))).title == "Safe"


@pytest.mark.parametrize("name", ["red-light-defensive", "Red Light Defensive", "red_light_defensive"])
def test_a_bundled_twin_is_found_however_it_is_spelt(saved, name):
    twin = load_twin(game.load(saved(with_car() | {"defensive": name})))
    assert twin == game.load("red-light-defensive")


@pytest.mark.parametrize("way", ["../safe", "..\\safe.json", "{}/safe.json", "safe", "link", "a\0b"])
def test_a_classmates_scenario_reads_nothing_outside_its_folder(saved, tmp_path, monkeypatch, way):
    private = saved(with_car(), "safe.json")
    (tmp_path / "theirs").mkdir()
    with suppress(OSError):
        (tmp_path / "theirs" / "link.json").symlink_to(private)
    monkeypatch.chdir(tmp_path)
    theirs = game.load(saved(with_car() | {"defensive": way.format(tmp_path)[-80:]}, "theirs/crash.json"))
    with pytest.raises(game.CrashlabError, match="there is no file"):
        load_twin(theirs)


def test_monsters_are_refused_and_damaged_scenarios_run_or_are_refused_under_a_cap_on_memory():
    command = [sys.executable, "-m", "benchmarks.fuzz", "400", "1"]
    monsters, mutants = map(
        json.loads, subprocess.check_output(command, cwd=Path(__file__).parents[2]).splitlines()
    )
    assert monsters == {"refused": 11} and mutants.keys() == {"ran", "refused"}


def test_a_kind_may_be_in_capitals():
    assert (
        game.parse({"vehicles": [], "obstacles": [{"kind": "Tree ", "x": 0, "y": 0}]}).obstacles[0].kind
        == "tree"
    )


def test_half_a_character_in_a_refused_name_is_refused_like_any_other():
    vehicle = {
        "id": "a",
        "start": {"x": 0, "y": 0},
        "events": [{"kind": "blow_out", "t": 1, "wheel": "\ud800"}],
    }
    with pytest.raises(game.CrashlabError, match="is not a wheel"):
        game.parse({"vehicles": [vehicle]})


def test_keys_too_close_to_square_their_distance_give_finite_figures():
    keys = [{"x": x, "y": 0, "t": t, "heading": 0, "speed": 20} for x, t in ((0, 0), (1e-300, 2), (75, 4))]
    run = game.simulate(game.parse({"vehicles": [{"id": "a", "keyframes": keys}]}))
    assert json.dumps(run.summary(), allow_nan=False)

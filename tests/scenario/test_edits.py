"""Random edits, undone and redone, and the files that they save."""

import json
import random
from contextlib import suppress
from pathlib import Path

import jsonschema
import numpy as np
import pytest

import game
from benchmarks.scenes import scene
from game.analysis.meeting import Wish, clock_point, make_them_meet
from game.assets import LEVELS
from game.components.outcome import Outcome
from game.formats.storage.scenario_file import save_scenario, scenario_text, schema_text
from game.render.cameras.camera import Camera
from game.render.display import Display
from game.render.passes.target import LOW, Picture
from game.render.renderer import Renderer, Shot
from game.scenario.edits import driving, keys, layouts, parts, roads
from game.scenario.edits.history import History, Step
from game.scenario.edits.keys import KeyRef
from game.scenario.edits.parts import Ref, made, pair, xy
from game.scenario.file.library import levels
from game.scenario.notes import Label, Measure
from game.scenario.obstacle import Building, Wall
from game.scenario.roads.network import build_network
from game.scenario.roads.road import Control, Road
from game.scenario.roads.surface import Patch
from game.scenario.vehicles.models import MODELS

SCHEMA = Path(__file__).parents[2] / "docs" / "scenario.schema.json"


def random_edit(now, dice):
    def place():
        grid = dice.choice([0.001, 10])  # a coarse grid makes roads that coincide and touch exactly
        return complex(round(dice.uniform(-50, 50) / grid), round(dice.uniform(-50, 50) / grid)) * grid

    points = tuple(roads.road_point(place(), dice.random() < 0.4) for _ in range(dice.randint(2, 4)))
    edits = [
        lambda: dice.choice(list(layouts.LAYOUTS.values()))(now),
        lambda: parts.added(now, "roads", made(Road, points=points, closed=dice.random() < 0.2)),
        lambda: layouts.with_roundabout(now, place(), dice.uniform(9, 30)),
        lambda: roads.with_traffic(now, dice.choice(["left", "right"])),
        lambda: parts.added(
            now,
            "controls",
            made(Control, kind=dice.choice(["light", "give_way", "crossing", "speed_sign"]), **xy(place())),
        ),
        lambda: parts.added(now, "patches", made(Patch, kind="ice", **xy(place()))),
        lambda: parts.added(
            now,
            "obstacles",
            made(Wall, kind="wall", start=pair(place()), end=pair(place())),
            made(Building, kind="building", **xy(place())),
        ),
        lambda: parts.added(
            parts.added(now, "labels", made(Label, text='"道" \\ %s', **xy(place()))),
            "measures",
            made(Measure, start=pair(place()), end=pair(place())),
        ),
        *[lambda: keys.with_new_vehicle(now, "van", place(), 1j ** dice.uniform(0, 4))] * 2,
    ]
    if now.roads:
        road = dice.randrange(len(now.roads))
        point = dice.randrange(len(now.roads[road].points))
        junctions = build_network(now.roads).junctions
        edits += [
            lambda: roads.with_points(now, road, point, dice.randint(0, 1), *points[: dice.randint(0, 1)]),
            lambda: roads.changed_road(
                now, road, place() / 4, lanes=(dice.randint(0, 3), dice.randint(0, 2))
            ),
            lambda: roads.without_road(now, road),
            lambda: layouts.with_lights(now, dice.choice(junctions)) if junctions else now,
        ]
    if now.vehicles:
        car = dice.randrange(len(now.vehicles))
        own = now.vehicles[car].keyframes
        key, other = KeyRef(car, dice.randrange(len(own))), (car + 1) % len(now.vehicles)
        wishes = [
            Wish(each, dice.choice([0, 8, 20]), clock_point(dice.randint(1, 12))) for each in (car, other)
        ]
        edits += [
            *[lambda: keys.with_pose_at(now, car, dice.uniform(0, 12), place(), None)] * 2,
            *[lambda: driving.with_route(now, car, place(), dice.uniform(3, 30), dice.random() < 0.3)] * 2,
            lambda: keys.with_keys_delayed(now, {key}, dice.uniform(-3, 3)),
            lambda: keys.with_key_speed(now, key, dice.choice([0, 5, 25])),
            lambda: keys.with_keys_pasted(now, other, own[:2], dice.uniform(0, 5)),
            lambda: keys.without_keys(now, {key}),
            lambda: parts.with_fields(now, Ref("vehicles", car), model="suv"),
            lambda: make_them_meet(now, wishes) if car != other else now,
        ]
    return dice.choice(edits)()


@pytest.fixture(scope="module")
def draw():
    display = Display((64, 64), hidden=True)
    renderer, picture = Renderer(display.gl), Picture(display.gl, (160, 120))

    def drawn(scenario):
        stage = Outcome(scenario).stage
        assert np.isfinite(stage.recording.frames.view(np.float32)).all()
        renderer.draw([Shot(stage.recording, *stage.draw(0), Camera(0j, 200))], picture, LOW)
        assert display.gl.error == "GL_NO_ERROR"
        return picture.framebuffer.read()

    yield drawn
    display.close()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(12))
def test_random_edits_undo_redo_save_load_and_draw(seed, draw, tmp_path):
    dice, path = random.Random(seed), tmp_path / "état 道.json"
    history = History(scene(duration=10))
    first, pictures = scenario_text(history.scenario), set()
    for _ in range(30):
        with suppress(game.CrashlabError):
            history.preview(Step("edit"), random_edit(history.scenario, dice))
        history.commit()
        save_scenario(history.scenario, path)
        loaded = game.load(path)
        assert dict(loaded) == dict(history.scenario)
        pictures.add(draw(loaded))
    last, steps = scenario_text(history.scenario), len(history.done)
    assert steps > 15 and len(pictures) > 8
    jsonschema.validate(json.loads(last), json.loads(SCHEMA.read_text("utf-8")))
    for _ in range(steps):
        history.undo()
    assert scenario_text(history.scenario) == first
    for _ in range(steps):
        history.redo()
    assert scenario_text(history.scenario) == last


def test_the_published_schema_is_current_and_tells_good_from_bad():
    schema = json.loads(SCHEMA.read_text("utf-8"))
    assert schema.keys() == json.loads(schema_text()).keys(), (
        "run: crashlab schema > docs/scenario.schema.json"
    )
    fields = lambda each: {name: set(part["properties"]) for name, part in each["$defs"].items()}  # noqa: E731
    assert fields(schema) == fields(json.loads(schema_text()))
    assert schema["$defs"]["Vehicle"]["properties"]["model"]["enum"] == list(MODELS)
    validator = jsonschema.validators.validator_for(schema)
    validator.check_schema(schema)
    validate = validator(schema).validate
    for level in levels():
        validate(json.loads((LEVELS / f"{level.name}.json").read_text("utf-8")))
    with pytest.raises(jsonschema.ValidationError):
        validate({"vehicles": [{"id": "a", "start": {"x": 0}}]})


def test_a_bundled_level_is_never_overwritten():
    with pytest.raises(game.CrashlabError, match="bundled levels"):
        save_scenario(scene(), LEVELS / "red-light.json")
    assert game.load("red-light").title == "Red light"


def test_a_failed_save_leaves_the_old_file_whole(saved, monkeypatch):
    path = saved({"vehicles": [], "title": "Old"})

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(game.CrashlabError, match="No space left"):
        save_scenario(scene(), path)
    assert game.load(path).title == "Old" and list(path.parent.iterdir()) == [path]

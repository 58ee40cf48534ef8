"""What a released Crashlab saved opens whole. Commit e93698f wrote `saved/format-1`; never edit it."""

import json
import shutil
from pathlib import Path

import pytest

import game
from game.analysis.background import finished
from game.assets import user_folder
from game.formats.storage.drafts import abandoned_draft
from game.formats.storage.own_models import own_models
from game.formats.storage.scenario_file import scenario_text
from game.shaker.rig_file import load_rig, save_rig
from game.shaker.run import shaken
from game.ui.app.settings import Settings

SAVED = Path(__file__).parent / "saved" / "format-1"


def content(pattern):
    (path,) = SAVED.glob(pattern)
    return json.loads(path.read_bytes())


@pytest.fixture(autouse=True)
def its_home(own_home):
    shutil.copytree(SAVED / "home", user_folder())


@pytest.mark.parametrize("name", ["every-key.json", "case-tree.json", "cyclist-at-turn.json"])
def test_a_scenario_saves_again_as_it_was_and_still_crashes(name):
    scenario = game.load(SAVED / name)
    assert json.loads(scenario_text(scenario)) == content(name)
    assert game.simulate(scenario).collisions


def test_a_recovery_copy():
    scenario, path = (draft := abandoned_draft()).read()
    draft.release()
    assert {"path": path.as_posix(), "scenario": json.loads(scenario_text(scenario))} == content(
        "*/unsaved/*"
    )


def test_a_vehicle():
    (model,) = own_models()
    assert model.model_dump(mode="json", exclude_defaults=True) == content("*/vehicles/*")


def test_a_rig(tmp_path):
    save_rig(rig := load_rig(user_folder() / "last-rig.json"), tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_bytes()) == content("*/last-rig.json")
    assert finished(shaken(rig)).accelerations.any()


def test_the_settings():
    saved, settings = content("*/settings.json"), Settings.load()
    assert set(saved.pop("switched_off")) == {"Sound", "Skid marks"}
    assert settings.switched_off == {"sound", "skid_marks"}
    assert settings.model_dump(include=set(saved)) == Settings(**saved).model_dump(include=set(saved))
    assert (settings.unit_system, settings.recent) == ("us", [Path("crashes/mine.json")])

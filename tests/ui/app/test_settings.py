import json
import shutil
from pathlib import Path

from game.assets import user_folder
from game.components import COMPONENTS
from game.ui.app.settings import Settings

EARLIER = Path(__file__).with_name("earlier-settings.json")  # as saved when titles named the components


def test_settings_that_name_components_by_title_load_whole_and_can_be_changed():
    user_folder().mkdir(parents=True)
    shutil.copy(EARLIER, user_folder() / "settings.json")
    settings, saved = Settings.load(), json.loads(EARLIER.read_bytes())
    assert len(settings.switched_off) == len(saved.pop("switched_off"))
    assert settings.switched_off <= {kind.id for kind in COMPONENTS}
    assert settings.model_dump(exclude={"switched_off"}) == Settings(**saved).model_dump(
        exclude={"switched_off"}
    )
    settings.switched_off ^= {"smoke"}
    settings.save()
    assert Settings.load().switched_off == settings.switched_off and len(settings.switched_off) == 8

import json
import os
import sys

import pytest
from hypothesis import settings

os.environ.update(SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
os.environ.update(SDL_WINDOWS_DPI_SCALING="0", SDL_VIDEO_HIGHDPI_DISABLED="1")  # tests count in pixels
if sys.platform == "linux":  # other systems have OpenGL only in a real window, which the tests hide
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=300)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("CRASHLAB_HOME", str(tmp_path / "home"))


@pytest.fixture
def open_window():
    from tests.window import Window

    windows = []

    def opener(*arguments, **options):
        while windows:
            windows.pop().close()
        windows.append(Window(*arguments, **options))
        return windows[0]

    yield opener
    for window in windows:
        window.close()


@pytest.fixture
def gl():
    from game.render.display import Display

    display = Display((64, 64), hidden=True)
    yield display.gl
    display.close()


@pytest.fixture
def saved(tmp_path):
    def save(data, name="scene.json"):
        path = tmp_path / name
        path.write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
        return path

    return save


@pytest.fixture
def in_pseudo(monkeypatch):
    """Also for commands that the test starts."""
    from game.words import PSEUDO, use_language

    monkeypatch.setenv("CRASHLAB_LANGUAGE", PSEUDO)
    use_language(PSEUDO)
    yield
    use_language("en")

"""What differs on Windows and macOS, as far as any system can show it."""

import ast
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pygame
import pytest

from game.render import sdl
from game.render.display import placed_in
from tests.cli.test_commands import crashlab

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("scaling", [1, 1.25, 1.5])
@pytest.mark.parametrize("screen", [(1366, 768), (1920, 1080)])
def test_the_window_and_its_title_bar_fit_above_the_task_bar(screen, scaling):
    task_bar, title_bar = 48, 31  # points, on Windows 11
    usable = pygame.Rect(0, 0, screen[0] / scaling, screen[1] / scaling - task_bar)
    window = placed_in(usable)
    assert usable.contains(window) and window.top >= title_bar
    assert window.width >= min(1280, 0.95 * usable.width) and window.height >= min(720, 0.85 * usable.height)


def test_on_a_scaled_screen_the_picture_fills_every_pixel_and_clicks_still_land(open_window, monkeypatch):
    window = open_window(size=(911, 441))
    monkeypatch.setattr(sdl, "drawable_size", lambda _: (1366, 661))
    window.frames(2)
    assert window.shell.display.gl.screen.viewport == (0, 0, 1366, 661)
    window.click("card:red-light")
    assert type(window.screen).__name__ == "PlayScreen"


def test_piped_output_and_errors_keep_their_symbols_whatever_the_code_page(saved):
    title = "Δv ≤ 5 m/s², Łódź 交差点"
    path = saved({"title": title, "vehicles": [{"id": "a", "keyframes": [{"t": 0, "x": 0, "y": 0}]}]})
    assert title in crashlab("run", path, PYTHONIOENCODING="cp1252").stdout
    assert "Łódź.json" in crashlab("run", "Łódź.json", PYTHONIOENCODING="cp1252").stderr


def test_every_library_that_is_imported_is_required():
    imported = set()
    for file in (ROOT / "game").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    required = set(re.findall(r"^\w[\w-]*", (ROOT / "requirements.txt").read_text("utf-8").lower(), re.M))
    providers = packages_distributions()
    for module in imported - sys.stdlib_module_names - {"game"}:
        assert required & {name.lower().replace("_", "-") for name in providers[module]}, module

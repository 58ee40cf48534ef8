"""Nothing is lost to a kill, a full disk, a damaged file of our own, a second copy or a fault."""

import errno
import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path

import pygame
import pytest
from imgui_bundle import imgui

import game
from benchmarks import fuzz_parts
from benchmarks.memory import graphics_objects, play_through
from benchmarks.monkey import monkey
from benchmarks.scenes import car, scene
from game import loop
from game.formats.storage.document import Document
from game.formats.storage.scenario_file import save_scenario
from game.scenario.edits.history import Step
from game.scenario.edits.parts import changed
from game.ui.app.settings import Settings
from game.ui.editor.screen import EditorScreen
from tests.cli.test_commands import MAIN

posix = pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
ONE_CAR = {"title": "before", "vehicles": [car("a")]}


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(
        command, cwd=MAIN.parent, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    )


def retitle(window, title):
    window.screen.workspace.do(Step("title"), lambda scenario: changed(scenario, title=title))
    window.frames(2)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_monkey_breaks_no_screen_and_the_file_always_reopens(seed):
    with monkey(seed, stay=40) as animal:
        for _ in range(400):
            animal.act()
    assert len(animal.seen) >= 3


def test_damaged_lessons_drives_answers_results_and_translations_are_refused_by_name_or_used():
    assert set(fuzz_parts.outcomes(100, 1)) == {"used", "refused"}


def test_a_kill_during_a_save_leaves_a_whole_file(tmp_path):
    saving = """
import sys, pathlib, game
from game.formats.storage.scenario_file import save_scenario
scenario = game.load("fog-pile-up")
while True:
    save_scenario(scenario, pathlib.Path(sys.argv[1]))
    print(flush=True)
"""
    for delay in (0, 0.003, 0.011, 0.02):
        with python(saving, tmp_path / "work.json") as saver:
            saver.stdout.readline()
            time.sleep(delay)
            saver.kill()
        assert game.load(tmp_path / "work.json").vehicles == game.load("fog-pile-up").vehicles


def test_a_kill_during_an_export_leaves_the_earlier_file_and_nothing_else(tmp_path):
    for name in ("scratch", "videos"):
        (tmp_path / name).mkdir()
    (video := tmp_path / "videos" / "crash.mp4").write_text("earlier")
    command = ("video", "red-light", "-o", video, "--overwrite")
    with python("from game.cli import main; main()", *command, TMPDIR=str(tmp_path / "scratch")) as maker:
        while not list(tmp_path.glob("scratch/*/log")):
            assert maker.poll() is None
            time.sleep(0.05)
        maker.kill()
    assert list(video.parent.iterdir()) == [video] and video.read_text() == "earlier"


@posix
@pytest.mark.parametrize(
    "command", ["run red-light --csv {}.csv", "video red-light --size 320x180 -o {}.mp4"]
)
def test_an_export_that_runs_out_of_room_says_so_and_leaves_the_earlier_file(tmp_path, command):
    game.simulate(game.load("red-light"))  # compiled while there is room
    arguments = [each.format(tmp_path / "out") for each in command.split()]
    Path(arguments[-1]).write_text("earlier")
    limited = """
import resource, sys
from game.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
sys.stderr = sys.stdout
main()
"""
    said = python(limited, *arguments, "--overwrite").communicate()[0]
    assert f"{arguments[-1]}: can't be written" in said and "Traceback" not in said
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS], ids=["full disk", "read-only folder"])
def test_a_save_that_fails_keeps_the_old_file_and_the_editor_open(open_window, saved, monkeypatch, fault):
    window = open_window(game.load(path := saved(ONE_CAR)), editing=True)

    def fail(*_, **__):
        raise OSError(fault, os.strerror(fault))

    with monkeypatch.context() as broken:
        broken.setattr(*((os, "fsync") if fault == errno.ENOSPC else (Path, "open")), fail)
        retitle(window, "after")
        window.shell.problem = None
        window.frames(3)
        window.press(pygame.K_s, pygame.KMOD_CTRL)
    assert os.strerror(fault) in window.shell.problem and window.screen.workspace.document.unsaved
    assert game.load(path).title == "before" and not list(path.parent.rglob("*.part"))


def test_a_read_only_file_is_not_replaced(saved):
    (path := saved(ONE_CAR)).chmod(0o444)
    with pytest.raises(game.CrashlabError, match="read-only"):
        save_scenario(scene(), path)


@pytest.mark.parametrize(
    ("content", "units"),
    [
        (b'{"scale": 99, "novelty": 1, "unit_system": "us"}', "us"),
        (b'{"unit_system": "us", "recent": ["/a', "us"),
        (b"\0\xff" * 9, "metric"),
        (b"[" * 100_000, "metric"),
        (b"7", "metric"),
    ],
    ids=range(5),
)
def test_damaged_settings_keep_what_is_whole(tmp_path, content, units):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "settings.json").write_bytes(content)
    assert (Settings.load().unit_system, Settings.load().scale) == (units, 1)


def test_a_damaged_or_unwritable_compile_cache_costs_only_a_compilation(tmp_path):
    (tmp_path / "tiny.py").write_text(
        "from game.physics.core.compiler import entry_point\n@entry_point\ndef double(x): return 2 * x\n"
    )

    def doubled(cache):
        using = "import tiny; print(tiny.double(21))"
        return python(using, PYTHONPATH=str(tmp_path), CRASHLAB_CACHE=str(cache)).communicate()[0].strip()

    assert doubled(tmp_path / "cache") == "42"
    (file,) = (tmp_path / "cache").rglob("*.code")
    whole = file.read_bytes()
    for damaged in (whole[:40], whole[:300] + random.Random(1).randbytes(900) + whole[1200:]):
        for file in (tmp_path / "cache").rglob("*.code"):
            file.write_bytes(damaged)
        assert doubled(tmp_path / "cache") == "42"
    mended = {each: each.stat().st_mtime_ns for each in (tmp_path / "cache").rglob("*.code")}
    assert doubled(tmp_path / "cache") == "42"
    assert {each: each.stat().st_mtime_ns for each in (tmp_path / "cache").rglob("*.code")} == mended
    assert doubled(tmp_path / "tiny.py" / "no folder") == "42"


def test_two_copies_keep_each_others_settings_and_recent_files(tmp_path):
    one, other = Settings.load(), Settings.load()
    one.unit_system, other.gizmos = "us", True
    one.remember(tmp_path / "a.json")
    other.remember(tmp_path / "b.json")
    both = Settings.load()
    assert (both.unit_system, both.gizmos, [each.stem for each in both.recent]) == ("us", True, ["b", "a"])


def test_a_file_that_another_copy_has_saved_is_not_saved_over(open_window, saved):
    window = open_window(game.load(path := saved(ONE_CAR)), editing=True)
    retitle(window, "mine")
    Document(scene(title="theirs"), path).save(path)
    window.press(pygame.K_s, pygame.KMOD_CTRL)
    window.click("file:confirm")
    assert [game.load(each).title for each in (path, path.with_stem("scene 2"))] == ["theirs", "mine"]


def test_a_fault_in_the_window_saves_the_work_and_says_where_it_and_the_log_are(monkeypatch):
    boxes = []

    def faulty(screen):
        screen.workspace.do(Step("title"), lambda scenario: changed(scenario, title="precious"))
        raise ZeroDivisionError("unforeseen")

    monkeypatch.setattr(EditorScreen, "frame", faulty)
    monkeypatch.setattr(pygame.display, "message_box", lambda _, words, *__: boxes.append(words))
    with pytest.raises(game.CrashlabError) as stop:
        loop.run_window(scene(car("a")), editing=True)
    work, log = re.search(r"saved as (.*)\nThe log is (.*)", str(stop.value)).groups()
    assert game.load(work).title == "precious" and "in faulty" in Path(log).read_text("utf-8")
    assert boxes == [str(stop.value)]


def test_text_fields_use_the_systems_clipboard(open_window):
    open_window()
    pygame.scrap.put_text("51.5, -0.12")
    assert imgui.get_clipboard_text() == "51.5, -0.12"


def test_what_is_still_being_typed_is_saved_and_survives_a_kill(open_window, saved):
    window = open_window(game.load(path := saved(ONE_CAR)), editing=True)
    window.click("field:Duration")
    window.frames(2)
    window.type("15")
    window.press(pygame.K_s, pygame.KMOD_CTRL)
    assert game.load(path).duration == 15
    window.click("field:title")
    window.type("half typed")
    window.frames(4, 0.2)
    (draft,) = path.parent.glob("home/unsaved/*.json")
    assert "half typed" in draft.read_text()
    window.click("watch")
    window.press(pygame.K_s, pygame.KMOD_CTRL)
    assert game.load(path).title == "half typed"


def test_loading_levels_leaves_nothing_behind_on_the_graphics_card(open_window):
    app, counts = open_window(size=(960, 600)).app, []
    for _ in range(3):
        for name in ("red-light", "unseen-motorcycle"):
            play_through(app, name)
        counts.append(graphics_objects())
    assert counts[1] == counts[2] > 20

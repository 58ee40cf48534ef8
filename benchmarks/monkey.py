"""Random clicks, drags, keys, drops and resizes in the real window: `python -m benchmarks.monkey COUNT SEED`.

It works in a scratch folder, which its file dialogs can't leave. To get through more input, only one frame
in `_DRAWN_EVERY` has its triangles drawn; all of Crashlab's own code runs in every frame.
"""

import json
import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import moderngl
import pygame
from PIL import Image

import game
from benchmarks.made_up_maps import town_extract
from benchmarks.players import route_for
from game.arcade.outing import HANDICAPS
from game.arcade.puzzles import PUZZLES
from game.classroom.cases import handout
from game.classroom.labs import LABS
from game.classroom.plan import LESSON_NAMES, lesson_file, load_plan
from game.formats.storage.scenario_file import scenario_data, scenario_text
from game.loop import App
from game.scenario.file.library import levels
from game.ui.app.file_dialog import FileDialog
from game.ui.start.loading import LoadingScreen
from game.words import use_language

_DRAWN_EVERY, _CHECK_EVERY = 200, 50
_DRAWING = (
    (moderngl.VertexArray, "render"),
    (moderngl.Framebuffer, "clear"),
    (moderngl.Context, "copy_framebuffer"),
)
_KEYS = [
    *map(ord, "abcdefghijklmnopqrstuvwxyz0123456789,.-= "),
    *(
        getattr(pygame, f"K_{name}")
        for name in ("LEFT", "RIGHT", "UP", "DOWN", "DELETE", "HOME", "END", "TAB")
    ),
    *[pygame.K_RETURN] * 4,
    pygame.K_ESCAPE,
    pygame.K_BACKSPACE,
    pygame.K_PAGEDOWN,
]
_WORDS = (
    "0",
    "-1",
    "3",
    "12,5",
    "0.001",
    "45 mph",
    "250",
    "1e99",
    "nan",
    "99999",
    "",
    " ",
    "red",
    "{a.b}",
    "%s##x",
    "事故 é",
    "a" * 300,
)
_MODIFIERS = [0] * 6 + [pygame.KMOD_CTRL, pygame.KMOD_CTRL, pygame.KMOD_SHIFT, pygame.KMOD_ALT]
_SIZES = ((960, 600), (1280, 720), (1000, 900), (1500, 610))
_LEAVING = ("back", "unsaved:discard")


def _files_to_drop(folder: Path) -> list[Path]:
    texts = {
        "town.osm": town_extract(2),
        "speeds.csv": "time,speed (mph),brake,steering\n-3,40,off,0\n-2,38,on,20\n0,12,on,90\n",
        "track.csv": "t,x,y\n" + "".join(f"{t / 4},{3 * t},{t * t / 20}\n" for t in range(20)),
        "drive.csv": "t,z (mm),a (g)\n" + "".join(f"{t / 50},{t % 7},{t % 3}\n" for t in range(100)),
        "level.json": scenario_text(game.load("unseen-motorcycle")),
        "lesson.json": lesson_file("belts").read_text("utf-8"),
        "drive.json": '{"kind": "drive", "route": {"short": true}, "moves": [[0, 0, 1, 0]]}',
        "homework.json": scenario_text(handout(game.load("case-tree"))),
        "broken.json": '{"vehicles": [',
        "broken.png": "no picture",
        "broken.osm": "<osm",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    Image.effect_noise((60, 40), 50).save(folder / "photo.png")
    return [folder, folder / "missing.json", folder / "photo.png", *(folder / name for name in texts)]


class Monkey:
    def __init__(self, folder: Path, seed: int, stay: int) -> None:
        """After `stay` inputs it moves on to another screen."""
        self._stay = stay
        self._folder, self._dice, self._drops = folder, random.Random(seed), _files_to_drop(folder)
        self.app, self._frames, self._stayed = App(size=_SIZES[0], hidden=True), 0, 0
        self.seen: Counter[str] = Counter()  # inputs, by screen
        self._pressed: Counter[str] = Counter()
        while isinstance(self.app.shell.screen, LoadingScreen):
            time.sleep(0.06)  # the compiler needs the interpreter
            self._frame()

    def now_and_then(self, draw: Callable[..., None]) -> Callable[..., None]:
        return lambda *given, **named: None if self._frames % _DRAWN_EVERY else draw(*given, **named)

    def _frame(self, *events: tuple[int, dict[str, Any]]) -> None:
        for kind, details in events:
            pygame.event.post(pygame.Event(kind, **details))
        self._frames += 1
        self.app.shell.gui.rects.clear()
        self.app.frame(self._dice.choice((0.016, 0.05, 0.2)))

    def _somewhere(self, on_a_widget: float) -> tuple[int, int]:
        gui, dice = self.app.shell.gui, self._dice
        low, size = 0j, gui.size
        if gui.rects and dice.random() < on_a_widget:
            names = list(gui.rects)
            # What has been pressed least is likeliest, which leads it into every corner.
            weights = [(0.1 if name in _LEAVING else 1) / (1 + self._pressed[name]) ** 0.5 for name in names]
            in_front = names[-25:] if gui.dialog_is_open else names
            name = dice.choices(in_front, weights[-len(in_front) :])[0]
            self._pressed[name] += 1
            low, size = gui.rects[name].low, gui.rects[name].size
        place = (
            low + complex(dice.uniform(0.1, 0.9) * size.real, dice.uniform(0.1, 0.9) * size.imag)
        ) * gui.scale
        return round(min(max(place.real, -1e4), 1e4)), round(min(max(place.imag, -1e4), 1e4))

    def _click(self, drags: int = 0) -> None:
        place, button = self._somewhere(0.5 if drags else 0.8), self._dice.choice((1, 1, 1, 1, 1, 1, 2, 3))
        self._frame((pygame.MOUSEMOTION, {"pos": place}))
        self._frame((pygame.MOUSEBUTTONDOWN, {"pos": place, "button": button}))
        for _ in range(drags):
            place = self._somewhere(0.2)
            self._frame((pygame.MOUSEMOTION, {"pos": place}))
            if self._dice.random() < 0.1:
                self._key()
        self._frame((pygame.MOUSEBUTTONUP, {"pos": place, "button": button}))

    def _key(self, key: int = 0) -> None:
        key, held = (key, 0) if key else (self._dice.choice(_KEYS), self._dice.choice(_MODIFIERS))
        self._frame((pygame.KEYDOWN, {"key": key, "mod": held}))
        self._frame((pygame.KEYUP, {"key": key, "mod": 0}))

    def _type(self) -> None:
        self._frame((pygame.TEXTINPUT, {"text": self._dice.choice(_WORDS)}))
        self._key(pygame.K_RETURN)

    def _resize(self) -> None:
        self.app.shell.display.window.size = self._dice.choice(_SIZES)
        self._frame()

    def _move_on(self) -> None:
        """So that no one screen gets all of it."""
        navigator, self._stayed = self.app.navigator, 0
        scenario = self._dice.choice(levels()).scenario
        case = game.load(self._dice.choice(sorted((Path(scenario.source).parent / "cases").iterdir())))
        route = route_for(self._dice.randrange(999), short=True)
        plan = load_plan(lesson_file(self._dice.choice(LESSON_NAMES)))
        self._dice.choice(
            [
                *[navigator.home] * 2,
                navigator.edit,
                *[lambda: navigator.play(scenario)] * 2,
                lambda: navigator.edit(scenario),
                lambda: navigator.edit(case),
                lambda: navigator.garage_for(scenario),
                lambda: navigator.drive(route, self._dice.choice(list(HANDICAPS))),
                lambda: navigator.spot_hazards(route),
                lambda: navigator.puzzle(self._dice.choice(list(PUZZLES))),
                lambda: navigator.lab(self._dice.choice(list(LABS))),
                lambda: navigator.plan(plan),
                lambda: navigator.teach(plan, first=self._dice.randrange(len(plan.steps))),
            ]
        )()

    def act(self) -> None:
        dice, shell = self._dice, self.app.shell
        self.seen[type(shell.screen).__name__] += 1
        typing = 60 if shell.gui.typing else 3
        actions = {
            self._click: 55,
            lambda: self._click(dice.randint(1, 3)): 14,
            self._key: 18,
            self._type: typing,
            lambda: self._frame((pygame.MOUSEWHEEL, {"x": 0, "y": dice.randint(-9, 9)})): 6,
            lambda: self._frame((pygame.DROPFILE, {"file": str(dice.choice(self._drops))})): 0.7,
            lambda: self._frame((pygame.QUIT, {})): 0.1,
            self._resize: 0.5,
        }
        dice.choices(list(actions), list(actions.values()))[0]()
        shell.running, self._stayed = True, self._stayed + 1
        if self.seen.total() % _CHECK_EVERY == 0 and (document := shell.document):
            scenario = document.history.scenario
            assert scenario_data(game.parse(json.loads(scenario_text(scenario)))) == scenario_data(scenario)
            if document.path and document.path.exists() and document.path.name != "broken.json":
                game.load(document.path)
        if self._stayed > self._stay and not shell.gui.dialog_is_open:
            self._move_on()


@contextmanager
def monkey(seed: int, stay: int = 400) -> Iterator[Monkey]:
    enter = FileDialog._enter
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()

        def stay_inside(dialog: FileDialog, wanted: Path) -> None:
            enter(dialog, wanted if wanted.resolve().is_relative_to(folder) else folder)

        stack.enter_context(mock.patch.dict(os.environ, CRASHLAB_HOME=str(folder / ".home")))
        stack.enter_context(mock.patch.object(FileDialog, "_enter", stay_inside))
        animal = Monkey(folder, seed, stay)
        stack.callback(use_language, "en")
        stack.callback(animal.app.close)
        for owner, name in _DRAWING:
            stack.enter_context(mock.patch.object(owner, name, animal.now_and_then(getattr(owner, name))))
        yield animal


if __name__ == "__main__":
    os.environ.update(SDL_AUDIODRIVER="dummy")
    count, seed = map(int, sys.argv[1:])
    seen, failures = Counter[str](), 0
    while seen.total() < count and failures < 8:
        with monkey(seed := seed + 1) as animal:
            try:
                for _ in range(min(count - seen.total(), 5000)):
                    animal.act()
            except Exception:
                failures += 1
                print(f"seed {seed}, input {animal.seen.total()}:", traceback.format_exc(-5), flush=True)
            seen += animal.seen
    print(dict(seen), f"{failures} failures")
    sys.exit(bool(failures))

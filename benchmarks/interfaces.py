"""The command line and the window, as users meet them."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import game
from benchmarks.scenes import junction_crashes
from benchmarks.timing import median_ms
from game.loop import App
from game.scenario.scenario import Scenario
from game.ui.loading_screen import LoadingScreen

_MAIN = str(Path(__file__).parent.parent / "main.py")


def open_app(scenario: Scenario | None) -> App:
    app = App(scenario)
    while isinstance(app.shell.screen, LoadingScreen):
        time.sleep(0.02)
        app.frame(0.02)
    return app


def finished_frame(app: App) -> None:
    app.frame(1 / 30)
    app.shell.display.gl.finish()


def report() -> None:
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "200-cars.json")
        large.write_text(junction_crashes(100, 9).model_dump_json(exclude_defaults=True))
        for label, arguments in (
            ("--help", ["--help"]),
            ("run, 2 cars", ["run", "red-light", "--json"]),
            ("run, 200 cars", ["run", str(large), "--json"]),
            ("snapshot", ["snapshot", "red-light", "--at", "3.4", "-o", f"{folder}/frame.png"]),
        ):
            commands = [[sys.executable, _MAIN, *arguments]] * 3
            taken = median_ms(lambda line: subprocess.run(line, check=True, capture_output=True), commands)
            print(f"command, {label:22}{taken:8.0f} ms")
    for label, scenario in (("2 cars", game.load("red-light")), ("200 cars", junction_crashes(100, 9))):
        app = open_app(scenario)
        print(f"720p frame, {label:19}{median_ms(finished_frame, [app] * 120):8.1f} ms")
        app.close()

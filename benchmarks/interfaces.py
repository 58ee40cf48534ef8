"""The command line, as users meet it."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import game
from benchmarks.made_up_maps import town_extract
from benchmarks.scenes import junction_crashes, queue_in_fog
from benchmarks.timing import median_ms, show
from game.formats.storage.scenario_file import save_scenario
from game.scenario.file.loading import case_names

_ROOT = Path(__file__).parent.parent
# The real command, which says when it shows a first frame and when it can be played.
_WATCHED_START = """
import os, time
from game import cli, loop
frame, seen = loop.App.frame, []
def watched(app, elapsed):
    loading = isinstance(app.shell.screen, loop.LoadingScreen)
    drew = frame(app, elapsed)
    app.shell.display.gl.finish()
    seen.append(time.time())
    if not loading:
        print(seen[0], seen[-1], flush=True)
        os._exit(0)
    return drew
loop.App.frame = watched
cli.main()
"""


def _start_times(**environment: str) -> list[float]:
    begun, command = time.time(), [sys.executable, "-c", _WATCHED_START, "red-light"]
    said = subprocess.check_output(command, cwd=_ROOT, env=os.environ | environment, text=True)
    return [float(each) - begun for each in said.split()[-2:]]


def _seconds(folder: str, line: str, runs: int = 3) -> float:
    command = [sys.executable, str(_ROOT / "main.py"), *line.split()]
    taken = median_ms(
        lambda _: subprocess.run(command, cwd=folder, check=True, capture_output=True), range(runs)
    )
    return taken / 1000


def report() -> None:
    with tempfile.TemporaryDirectory() as folder:
        first, playable = _start_times(CRASHLAB_CACHE=f"{folder}/cache", CRASHLAB_HOME=f"{folder}/home")
        show("the very first start, to a window", first, "s", most=2)
        show("  to a crash playing", playable, "s", most=10)
        first, playable = sorted(_start_times() for _ in range(3))[1]
        show("a later start, to a first frame", first, "s", most=1.5)
        show("  to a crash playing", playable, "s")
        show("crashlab --help", _seconds(folder, "--help", 7), "s", most=0.3)
        show("crashlab run red-light", _seconds(folder, "run red-light", 7), "s", most=1)
        save_scenario(junction_crashes(100, 9), Path(folder, "200-cars.json"))
        Path(folder, "town.osm").write_text(town_extract(13, 4))
        Path(folder, "rig.json").write_text('{"signal": {"kind": "road"}}')
        for line in (
            "run 200-cars.json",
            "snapshot red-light --at 3.4 -o a.png",
            "diagram red-light -o a.svg",
            "report red-light -o a.html",
            f"solve {case_names()[0]}",
            "sweep red-light --vary red.speed=10:20",
            "import town.osm -o a.json --overwrite",
            "shake rig.json -o shaken",
        ):
            show(f"crashlab {line}", _seconds(folder, line), "s")
        save_scenario(queue_in_fog(50), Path(folder, "pile-up.json"))
        show("crashlab avoid, on a pile-up of 50", _seconds(folder, "avoid pile-up.json", 1), "s", most=5)
        for name in ("red-light", "fog-pile-up"):
            taken = _seconds(folder, f"video {name} -o a.mp4", 1) / game.load(name).end_time
            show(f"720p video of {name}, over its playing time", taken, "x", most=2)

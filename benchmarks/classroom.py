"""A teacher's waits, as whole commands."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.players import driven, route_for
from benchmarks.timing import median_ms, show
from game.arcade.drive_file import SavedDrive
from game.classroom.labs import LABS
from game.formats.storage.part_file import save_part

_MAIN, _CLASS = Path(__file__).parents[1] / "main.py", 30


def _seconds(line: str, folder: str) -> float:
    def run(_: int) -> None:
        subprocess.run([sys.executable, _MAIN, *line.split()], cwd=folder, check=True, capture_output=True)

    return median_ms(run, range(1)) / 1000


def report() -> None:
    with tempfile.TemporaryDirectory() as folder:
        slowest = max(_seconds(f"worksheets {each} -o {each}.html", folder) for each in LABS)
        show("thirty worksheets, of the slowest lab", slowest, "s", most=20)
        for label, short in (("short", True), ("full", False)):
            for at in range(_CLASS):
                outing = driven(route_for(at % 3, short=short), ("careful", "distracted")[at % 5 == 0])
                save_part(SavedDrive.of(outing, str(at)), Path(folder, f"{at}.json"))
            show(f"marking thirty {label} drives", _seconds("mark .", folder), "s", most=5)
        for suffix in ("glb", "xosc"):
            show(
                f"crashlab export red-light -o a.{suffix}",
                _seconds(f"export red-light -o a.{suffix}", folder),
                "s",
            )

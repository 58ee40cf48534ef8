"""Builds dist/Crashlab, a folder that starts with a double click and needs no Python.

It is for the system and the kind of processor that this runs on.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_ROOT = Path(__file__).parent.parent
_WORK, _DIST = _ROOT / "build", _ROOT / "dist"


def compile_physics() -> None:
    os.environ["CRASHLAB_CACHE"] = str(_WORK / "compiled")
    sys.path.insert(0, str(_ROOT))
    import any_processor  # noqa: F401

    from game.physics.core.cache import ENTRY_POINTS
    from game.ui.start import warming_up

    warming_up.what_a_crash_needs()
    warming_up.the_rest()
    if missing := set(ENTRY_POINTS) - {each.parent.name for each in _WORK.glob("compiled/*/*/*.code")}:
        sys.exit(f"warming_up.py never calls {missing}")


def draw_icon() -> None:
    from PIL import Image, ImageDraw

    icon = Image.new("RGBA", (1024, 1024))
    ImageDraw.Draw(icon).ellipse((40, 40, 984, 984), "#ffc233")
    for start in (0, 180):
        ImageDraw.Draw(icon).pieslice((106, 106, 918, 918), start, start + 90, "#11161f")
    icon.resize((512, 512), Image.Resampling.LANCZOS).save(_WORK / "icon.png")


if __name__ == "__main__":
    shutil.rmtree(_WORK, ignore_errors=True)
    compile_physics()
    draw_icon()
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={_WORK}", f"--distpath={_DIST}"]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", *options, _ROOT / ".ci" / "crashlab.spec"], check=True
    )

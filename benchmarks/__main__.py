"""`python -m benchmarks` runs every part, or those that are named after it."""

import importlib
import os
import platform
import sys
import tempfile

PARTS = (
    "simulation",
    "batches",
    "shaker",
    "importing",
    "editing",
    "interfaces",
    "window",
    "driving",
    "arcade",
    "classroom",
    "memory",
)

with tempfile.TemporaryDirectory() as home:
    os.environ.update(SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", CRASHLAB_HOME=home)
    if sys.platform == "linux":
        os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for part in sys.argv[1:] or PARTS:
        print(flush=True)
        importlib.import_module(f"benchmarks.{part}").report()

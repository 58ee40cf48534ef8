"""Checks that each system and Python in the README's table can install everything without a compiler."""

import os
import re
import subprocess
import sys
from pathlib import Path

_ROOT = Path(__file__).parent.parent
_PLATFORMS = {
    "Windows 10 or 11, x64": "x86_64-pc-windows-msvc",
    "macOS 14 or newer, Apple silicon": "aarch64-apple-darwin",
    "macOS 14 or newer, Intel": "x86_64-apple-darwin",
    "Linux, x64": "x86_64-manylinux_2_28",
}


def promised() -> list[tuple[str, str]]:
    readme = (_ROOT / "README.md").read_text("utf-8")
    rows = re.findall(r"^\| (.+?) \| 3\.(\d+) to 3\.(\d+) \|", readme, re.MULTILINE)
    if {system for system, _, _ in rows} != set(_PLATFORMS):
        sys.exit(f"The README's table must have a row for each of {list(_PLATFORMS)}, and no other.")
    return [(system, f"3.{minor}") for system, low, high in rows for minor in range(int(low), int(high) + 1)]


def resolves(system: str, python: str) -> bool:
    command = (
        "uv pip compile requirements.txt tests/requirements.txt --only-binary :all: --no-python-downloads "
        f"--prerelease explicit --python-platform {_PLATFORMS[system]} --python-version {python}"
    )
    done = subprocess.run(
        [sys.executable, "-m", *command.split()],
        cwd=_ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
        capture_output=True,
        encoding="utf-8",
    )
    print(f"{system}, Python {python}: {done.stderr if done.returncode else 'resolves'}")
    return done.returncode == 0


if __name__ == "__main__":
    failures = [pair for pair in promised() if not resolves(*pair)]
    sys.exit(1 if failures else 0)

"""Where the bundled files and the user's own folders are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the assets inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

LEVELS = _ROOT / "levels"
CASES = LEVELS / "cases"
LESSONS = LEVELS / "lessons"
SOUNDS = _ROOT / "sounds"
SHADERS = _ROOT / "shaders"
COMPILED = _PACKAGE / "_data" / "compiled"  # only the built folder has it


def cache_folder() -> Path:
    """Holds only what can be made again, such as compiled code."""
    return Path(os.environ.get("CRASHLAB_CACHE") or platformdirs.user_cache_path("crashlab", False))


def user_folder() -> Path:
    """Holds the settings, unsaved work and the user's own vehicles."""
    return Path(os.environ.get("CRASHLAB_HOME") or platformdirs.user_data_path("crashlab", False))

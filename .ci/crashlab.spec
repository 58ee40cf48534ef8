# PyInstaller's recipe, for build.py.
import sys
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs

root = Path(SPECPATH).parent
modules = [".".join(each.relative_to(root).with_suffix("").parts) for each in root.glob("game/**/*.py")]
data = [
    *((root / each, f"game/_data/{each}") for each in ("levels", "sounds", "shaders")),
    *((root / "game" / each, f"game/{each}") for each in ("locale", "share/templates")),
    (root / "build" / "compiled", "game/_data/compiled"),
    (root / "docs", "docs"),
    *collect_data_files("imgui_bundle", includes=["assets/fonts/Roboto/*", "assets/fonts/Font_Awesome_6*"]),
    *collect_data_files("tzdata", includes=["zoneinfo/zone.tab"]),
]


def needed_by(names, found):
    for need in map(Requirement, names):
        if need.name not in found and (not need.marker or need.marker.evaluate({"extra": ""})):
            found[need.name] = distribution(need.name)
            needed_by(found[need.name].requires or (), found)
    return found


lines = (root / "requirements.txt").read_text().splitlines()
for name, library in needed_by((each for each in lines if each[:1].isalpha()), {}).items():
    notices = [each for each in library.files if each.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
    data += [(each.locate(), f"licences/{name}/{at}") for at, each in enumerate(notices)]

found = Analysis(
    [str(root / "main.py")],
    pathex=[str(root)],
    binaries=collect_dynamic_libs("imgui_bundle"),
    datas=[(str(source), goal) for source, goal in data],
    hiddenimports=[*(each.removesuffix(".__init__") for each in modules), "glcontext", "_moderngl", "tzdata"],
    runtime_hooks=[str(root / ".ci" / "any_processor.py")],
    # Optional extras of the libraries.
    excludes=["tkinter", "matplotlib", "pandas", "OpenGL", "glfw", "IPython", "pytest", "mypy", "hypothesis"],
    # The compiled physics is found by the hash of its source, and the schema is described from that too.
    # python-pptx finds its templates by way of its source folders.
    module_collection_mode={"game": "pyz+py", "pptx": "pyz+py"},
)
# The graphics driver needs the system's own, which may be newer.
found.binaries = [each for each in found.binaries if not each[0].startswith(("libstdc++.", "libgcc_s.", "libX", "libGL"))]
archive = PYZ(found.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else str(root / "build" / "icon.png")
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# On Windows a program has either a console or none, so the commands get one of their own.
programs = [program("Crashlab", False), *([program("crashlab-command", True)] if sys.platform == "win32" else [])]
folder = COLLECT(*programs, found.binaries, found.datas, name="Crashlab")
if sys.platform == "darwin":
    BUNDLE(folder, name="Crashlab.app", icon=str(root / "build" / "icon.png"), info_plist={"NSHighResolutionCapable": True})

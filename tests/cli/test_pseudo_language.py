"""No command prints text that is not marked for translation."""

import json
import re
import subprocess
import sys

import pytest

import game
from benchmarks.scenes import car
from game.classroom.labs import LABS
from game.cli import main
from game.cli.commands import app
from game.scenario.file.library import levels
from tests.cli.test_commands import MAIN
from tests.pseudo import unmarked

WALL = {"kind": "wall", "from": [12, -5], "to": [12, 5]}
ALERT = {"driver": {"reaction_time": 0.3}}
CRUSHED = {"evidence": {"crush": {"depth": 0.4}}}
FILES = {
    "1.json": {"duration": 2, "obstacles": [WALL], "vehicles": [car("A", speed=14) | ALERT]},
    "2.json": {"duration": 4, "vehicles": [car("A", speed=14), car("B", 8, 0, 90) | {"model": "cyclist"}]},
    "3.json": {"vehicles": [car("A"), car("B", 1)]},
    "4.json": {"obstacles": [WALL], "vehicles": [car("A", 12)]},
    "5.json": {"format": 9},
    "6.json": {
        "vehicles": [
            car("A") | {"model": 1, "colour": "?", "spec": {"mass": [], "mas": 1}, "aero": 1, "load": 1}
        ]
    },
    "7.json": {"vehicles": [car("A") | {"spec": {"cg_height": 4}}]},
    "8.json": {"end_time": 0.1, "signal": {"kind": "bump"}},
    "1.csv": "t (s),v (km/h)\n-2,50\n-1,50\n0,40\n",
    "2.csv": "t,A\n0,1\n1,?!\n",
    "3.csv": "t,A\n0,1\n0,2\n",
    "4.csv": "t,speed\n-2,50\n-1,50\n0,40\n",
    "1.dac": "0",
    "9.json": "",
    "0.json": {"duration": 0.5, "vehicles": [car("A")]},
    "10.json": {"duration": 2, "obstacles": [WALL], "vehicles": [car("A", speed=14) | CRUSHED]},
}
SMALL = "--size 64x36"
WORKING = [
    "run 1.json",
    "run 2.json --units us",
    "run case-tree",
    "vehicle 1.json A",
    "avoid 1.json",
    "avoid 0.json",
    "sweep 1.json --vary A.speed=5:20 --runs 8",
    "solve 10.json",
    "import 1.csv -o o.json --column speed=v",
    "signal 1.csv",
    "shake 8.json -o o",
    f"snapshot 1.json --at 0 {SMALL} -o o.png",
    f"video 1.json --to 0.1 {SMALL} -o o.gif",
    "diagram 1.json -o o.svg",
    "report 0.json -o o.html",
    "export 0.json -o o.glb",
    "export 0.json -o o.xosc",
    "worksheets collision --count 1 -o o.html",
    "handout 10.json -o o.json",
]
REFUSED = [
    *(f"run {number}.json" for number in (3, 4, 5, 6, 7, 9)),
    "play x.json",
    "edit tailgatin",
    "run 1.json --csv 1.json",
    "run 1.json --csv 2.csv",
    "vehicle 1.json B",
    "solve 1.json",
    "sweep 1.json",
    "sweep 1.json --vary A.speed=x:1",
    "import 1.csv -o o.png",
    "import 1.csv -o o.json --radius 5",
    "import 1.csv -o o.json --column speed=x",
    "import 4.csv -o o.json",
    "signal 2.csv",
    "signal 3.csv",
    "signal 1.dac",
    "signal 1.json",
    "shake 1.json -o o",
    "snapshot 1.json --at 9 -o o.png",
    "snapshot 1.json --at 0 -o o.png --size 1",
    "snapshot 1.json --at 0 -o o.png --witness 1",
    "snapshot 1.json --at 0 -o o.png --beside twin",
    "video 1.json -o o.gif --speed 9",
    "diagram 1.json -o o.svg --every 0",
    "handout 1.json -o o.json",
    "mark 1.json",
    "translate 1",
]
# What is typed or written in a file is the same in every language.
FILE_WORDS = "format vehicles obstacles spec model colour mass mas aero load cg height speed tsv txt dac"


@pytest.fixture
def printed(in_pseudo, tmp_path, monkeypatch, capsys):
    """Runs a command in this process. It gives the error, and all that was printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.cli.common.signal.signal", lambda *_: None)
    for name, content in FILES.items():
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))

    def run(line):
        monkeypatch.setattr(sys, "argv", ["crashlab", *line.split()])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, "".join(capsys.readouterr())

    return run


def test_every_command_is_tried():
    tried = {line.split()[0] for line in WORKING + REFUSED} | {"list", "schema"}  # the schema is JSON
    assert tried == {command.name for command in app.registered_commands}


@pytest.mark.parametrize("line", WORKING)
def test_a_commands_output_is_marked(printed, line):
    error, output = printed(line)
    assert not error
    own = ["report", "Wang", "Lubbe", "Rosén et al."]
    if "case-tree" in line:
        case = game.load("case-tree")
        own += [case.source, case.title, *(each.id for each in case.vehicles)]
    assert unmarked(output, *own) == set()


def test_the_list_has_only_the_levels_own_words(printed):
    own = [f"{name} {scenario.title}" for name, scenario in levels()]
    assert unmarked(printed("list")[1], *own) == set()


@pytest.mark.parametrize("line", REFUSED)
def test_an_error_is_marked(printed, line):
    error, output = printed(line)
    assert isinstance(error, str) and not error.isascii()
    message = re.sub(r"'\w+'", "", error)  # the names that a file may choose from
    assert unmarked(message + output, *line.split()[1:], FILE_WORDS, "tailgating --overwrite") == set()


def test_every_commands_help_is_marked(in_pseudo):
    names = [command.name for command in app.registered_commands]
    script = f"""
from game.cli.commands import app
for arguments in [[], *([name] for name in {names})]:
    app([*arguments, "--help"], prog_name="crashlab", standalone_mode=False)
"""
    shown = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], cwd=MAIN.parent).decode()
    assert shown.count("crashlab ") == len(names) + 1
    options = r"(?<![\w-])--?[a-z][\w-]*"
    values = r"<[\w |\[\]]+>|\[[\w|]+\|\w+\]|:\s+\w+\]"  # an option's type, choices and default
    prose = re.sub(f"{options}|{values}|^(\\S+ crashlab |  )({'|'.join(names)})\\b", "", shown, flags=re.M)
    assert unmarked(prose, "ID TEXT INTEGER RANGE FLOAT PATH", *LABS) == set()

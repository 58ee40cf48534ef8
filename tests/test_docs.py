"""The manual's examples run as they are written."""

import json
import re
from pathlib import Path

import pytest

import game
from game.analysis.background import finished
from game.shaker.rig_file import parse_rig
from game.shaker.run import shaken
from tests.cli.test_commands import crashlab

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    pattern = rf"```{language}\n(.*?)```"
    return [
        pytest.param(code, id=page.name)
        for page in PAGES
        for code in re.findall(pattern, page.read_text("utf-8"), re.S)
    ]


@pytest.mark.parametrize("code", examples("python"))
def test_a_python_example_prints_a_figure(code, capsys):
    exec(code, {})
    assert float(capsys.readouterr().out.split()[0]) > 0


@pytest.mark.parametrize("code", examples("json"))
def test_an_example_crashes_or_shakes(code):
    if "vehicles" in (example := json.loads(code)):
        assert game.simulate(game.parse(example)).summary()["collisions"]
    else:
        assert finished(shaken(parse_rig(example))).accelerations.any()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_manuals_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages = (page.read_text("utf-8") for page in PAGES if page.name != "importing.md")  # it has its own test
    scripts = "".join(script for page in pages for script in re.findall(r"```sh\n(.*?)```", page, re.S))
    lines = re.findall(r"^crashlab (.*)", scripts, re.M)
    for line in lines:
        done = crashlab(*line.split(), *["--size", "320x180", "--to", "1"] * line.startswith("video"))
        assert (done.returncode, done.stderr) == (0, ""), line
    assert len(lines) > 5 and {each.name for each in tmp_path.glob("crash.*")} == {"crash.mp4", "crash.html"}

"""The manual's command gathers every message for translators."""

import re
import subprocess
import sys
from pathlib import Path

from babel.messages.pofile import read_po

import game
from game import words
from game.analysis.background import finished
from game.formats.wording.summary_text import summary_text
from game.formats.wording.units import UNITS
from game.share.diagram.scale_diagram import save_diagram

ROOT = Path(__file__).parents[1]


def test_the_documented_command_extracts_messages_from_code_and_templates(tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    arguments = re.search(r"^python (-m babel.*) crashlab\.pot game$", manual, re.M)[1].split()
    template = tmp_path / "crashlab.pot"
    subprocess.run([sys.executable, *arguments, template, "game"], cwd=ROOT, check=True, capture_output=True)
    with template.open("rb") as file:
        catalogue = read_po(file)

    asked = []
    monkeypatch.setattr(words._language, "gettext", lambda message: asked.append(message) or message)
    run = game.simulate(game.load("red-light"))
    summary_text("", run.summary(), UNITS["metric"])
    finished(save_diagram(run, tmp_path / "a.svg", UNITS["metric"], 0.5))
    assert len(set(asked)) > 15 and [each for each in asked if each not in catalogue] == []

    assert catalogue["and {count} more problem"].id[1] == "and {count} more problems"
    files = {Path(file).name for message in catalogue for file, _ in message.locations}
    assert {"report.html", "shaker.html", "parts.html"} <= files
    code = "".join(path.read_text("utf-8") for path in (ROOT / "game").rglob("*.py"))
    in_f_strings = re.findall(r"\{tr\('([^'\\]+)'\)", code)
    assert in_f_strings and [each for each in in_f_strings if each not in catalogue] == []

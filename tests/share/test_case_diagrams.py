"""A ruler finds the sums' distances on the diagram, and a worksheet gives their figures."""

import math
import re
from xml.etree import ElementTree

import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.analysis.reconstruction.by_hand.workings import workings
from game.analysis.reconstruction.restaging import Restaging
from game.analysis.reconstruction.site_survey import Survey
from game.formats.wording.units import UNITS
from game.scenario.file.loading import case_names
from game.share.diagram.scale_diagram import diagram
from tests.analysis.scenes import (
    SAVED,
    textbook,
    with_own_evidence,
    worked,
)
from tests.share.test_case_reports import written  # noqa: F401


def numbers(path):
    return [float(each) for each in re.findall(r"-?[\d.]+", path)]


@pytest.mark.parametrize("name", [*case_names(), SAVED / "textbook.json"], ids=lambda each: str(each)[-14:])
def test_a_ruler_finds_each_distance_on_the_diagram(name):
    scenario = game.load(name)
    svg = ElementTree.fromstring(diagram(game.simulate(scenario), UNITS["metric"]))
    words = [each.text for each in svg.iterfind(".//{*}text")]
    bar = next(float(each[:-2]) for each in words if re.fullmatch(r"\d+ m", each))
    scale = float(svg.find(".//*[@id='scale-bar']").get("width")) / bar
    measured = [
        math.dist(*((float(line.get(f"x{end}")), float(line.get(f"y{end}"))) for end in "12")) / scale
        for line in svg.iterfind(".//*[@class='distance']")
    ]
    sums = " ".join(step for each in worked(scenario).values() for step in each.steps)
    lengths = re.findall(r"([\d.]+) m\b(?!/)", sums)
    assert lengths and measured == approx([float(each) for each in lengths], abs=0.06)
    for figure in (*(f"= {each} m" for each in lengths), *re.findall(r"at -?\d+°", sums)):
        assert any(each.endswith(figure) for each in words)


def test_a_cases_diagram_is_the_same_whatever_speeds_its_file_holds():
    slow, fast = (game.simulate(textbook(pace, case={"question": "How fast?"})) for pace in (1.5, 3))
    pages = [ElementTree.fromstring(diagram(run, UNITS["metric"])) for run in (slow, fast)]
    words = [[each.text for each in page.iterfind(".//{*}text")] for page in pages]
    assert len(words[0]) == len(words[1]) and not any(re.search(r"\d s\b", each) for each in words[0])
    outlines = (page.findall(".//*[@class='vehicle']/{*}path") for page in pages)
    for one, other in zip(*outlines, strict=True):
        assert numbers(one.get("d")) == approx(numbers(other.get("d")), abs=1)
    assert not pages[1].find(".//*[@id='skid-marks']").get("d")


def test_a_worksheet_shows_where_a_car_starts_if_it_hits_nothing():
    run = game.simulate(with_own_evidence(scene(car("a", speed=15, brake=1)), "a"))
    page = diagram(run, UNITS["metric"], until=0)
    assert page.count('class="vehicle"') == 1 and "where it starts" in page and "a was found here" in page


@pytest.mark.parametrize("name", ["case-tree", "case-pedestrian"])
def test_a_worksheet_gives_each_friction_that_the_sums_use(written, name):  # noqa: F811
    scenario = game.load(name)
    steps = " ".join(
        step for each in workings(Survey(Restaging(scenario)), UNITS["metric"]) for step in each.steps
    )
    used, sheet = re.findall(r"(?:2 × |μ = )(\d\.\d\d)", steps), written(scenario, worksheet=True)
    assert used and all(f"μ = {each}" in sheet.text for each in used)

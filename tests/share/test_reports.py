"""Reports and worksheets, read back."""

import pytest

import game
from benchmarks.scenes import car, scene
from game.formats.wording.units import UNITS
from game.share.report import save_report
from tests.share.exports import TRICK, Page, film


def test_a_report_stands_alone_and_a_worksheet_holds_the_answers_back(gl, tmp_path):
    for name, worksheet in (("report.html", False), ("sheet.html", True)):
        list(save_report(gl, film(game.load("red-light")), tmp_path / name, worksheet))
    report, sheet = Page(tmp_path / "report.html"), Page(tmp_path / "sheet.html")
    assert len(report.sources) == 10 and all(
        each.startswith("data:") for each in report.sources + sheet.sources
    )
    assert "Whose fault" in sheet.text and "svg" in sheet.tags
    delta_v = game.simulate(game.load("red-light")).summary()["vehicles"]["blue"]["delta_v"]
    for answer in (UNITS["metric"].speed(delta_v), "The fault is red's", "Assumptions"):
        assert answer in report.text and answer not in sheet.text


def test_a_worksheet_gives_the_distraction_that_its_sums_need(gl, tmp_path):
    distracted = scene(car("a", speed=5, driver={"looks_away": [0, 2.5]}), duration=1)
    list(save_report(gl, film(distracted), tmp_path / "sheet.html", True))
    assert "looks away from 0 to 2.5 s" in Page(tmp_path / "sheet.html").text


@pytest.mark.parametrize("vehicles", [[], [car(TRICK, speed=5), car("_b", 9, 0)]], ids=len)
def test_a_title_in_a_report_stays_text(gl, tmp_path, vehicles):
    list(save_report(gl, film(scene(*vehicles, title=TRICK, description=TRICK)), tmp_path / "a.html"))
    page = Page(tmp_path / "a.html")
    assert "script" not in page.tags and TRICK[:-1] in page.text


def test_the_twin_of_a_lone_crash_is_reported_as_holding_the_road(gl, tmp_path):
    list(save_report(gl, film(game.load("ditch-defensive")), tmp_path / "report.html", False))
    text = Page(tmp_path / "report.html").text
    assert "stays on its wheels and on the road" in text and "closest call" not in text

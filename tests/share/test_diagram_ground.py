"""The diagram and the report show the shape of the ground."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx

import game
from benchmarks.scenes import scene
from game.formats.wording.units import UNITS
from game.share.diagram.scale_diagram import diagram
from game.share.report_ground import ground_rows
from tests.analysis.scenes import keyed

NORTHWARDS = {"origin": [-500, -500], "cell": 1000, "heights": [[-40, -40], [40, 40]]}  # 8%
FORMS = [
    {"kind": "ditch", "points": [[-30, -7], [10, -7]]},
    {"kind": "embankment", "points": [[-30, 9], [10, 9]]},
    *({"kind": kind, "x": x, "y": -4} for kind, x in (("hump", -20), ("ramp", -10), ("island", 3))),
]


def crash(**more):
    return scene(keyed("a", (0, -20, 0), (2, 10, 0)), keyed("b", (0, 0, 0)), duration=2, **more)


def drawn(scenario, units="metric"):
    return ElementTree.fromstring(diagram(game.simulate(scenario), UNITS[units]))


def of_class(page, name):
    return [each for each in page.iter() if each.get("class") == name]


def key_of(page):
    return [each.text for each in page.iterfind(".//*[@id='key']//{*}text")]


def points_of(path):
    return np.array(re.findall(r"-?[\d.]+", path.get("d")), float).reshape(-1, 2)


@pytest.mark.parametrize("units", ["metric", "us"])
def test_contours_lie_as_far_apart_as_the_gradient_says(units):
    page = drawn(crash(terrain=NORTHWARDS), units)
    bar = float(page.find(".//*[@id='scale-bar']").get("width"))
    bar_length = float(page.findall("{*}g/{*}text")[-1].text.split()[0])
    labels = [(float(each.get("y")), float(each.text.split()[0])) for each in of_class(page, "height")]
    assert len(labels) > 4
    assert np.polyfit(*np.transpose(labels), 1)[0] * bar / bar_length == approx(-0.08, rel=0.01)


def test_the_arrow_points_downhill_with_its_gradient():
    page = drawn(crash(terrain=NORTHWARDS))
    tail, tip = points_of(of_class(page, "gradient")[0])[:2]
    assert page.find(".//*[@id='gradient']").text == "8.0%"
    assert tip[0] == approx(tail[0]) and tip[1] > tail[1]


def test_the_key_lists_what_is_on_the_page_and_nothing_else():
    furniture = [
        {"kind": "lamp_post", "x": -5, "y": 4},
        {"kind": "sign_post", "x": 900, "y": 4},
        {"kind": "fence", "from": [-20, 4], "to": [-10, 4]},
    ]
    key = key_of(drawn(crash(landforms=FORMS, obstacles=furniture)))
    assert key == [
        "Ditch",
        "Embankment",
        "Speed hump",
        "Ramp, pointing up",
        "Traffic island",
        "Fence",
        "Lamp post",
    ]
    assert not key_of(drawn(crash()))


def test_a_bridge_has_solid_sides_and_a_tunnel_dashed_ones():
    roads = [
        {"points": [{"x": x, "y": y, "z": 6 * level} for y in (-12, 12)], "level": level}
        for x, level in ((-14, 1), (-7, -1))
    ]
    page = drawn(crash(roads=roads))
    dashes = [of_class(page, kind)[0].get("stroke-dasharray") for kind in ("deck", "tunnel")]
    assert dashes[0] == "none" != dashes[1] and {"Bridge", "Tunnel"} <= set(key_of(page))
    assert of_class(page, "covered") and not of_class(drawn(crash(roads=roads[1:])), "covered")


def test_the_report_lists_the_ground():
    road = {"points": [{"x": 0, "y": 50, "z": 0}, {"x": 100, "y": 50, "z": 7}]}
    rows = ground_rows(crash(terrain=NORTHWARDS, landforms=FORMS[:1], roads=[road]), UNITS["metric"]).rows
    assert [row[0] for row in rows] == ["Terrain", "Ditch", "Road"]
    assert rows[1][2] == "40.0 m long, 4.0 m wide and 1.00 m deep" and "7.0%" in rows[2][2]
    assert not ground_rows(crash(), UNITS["metric"]).rows

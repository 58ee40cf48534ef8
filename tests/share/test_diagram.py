"""The scale diagram, measured."""

import re
from xml.etree import ElementTree

import numpy as np
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.formats.wording.units import UNITS
from game.share.diagram.scale_diagram import diagram
from tests.share.exports import TRICK

SVG = "{http://www.w3.org/2000/svg}"


def test_the_diagram_is_to_scale_and_keeps_names_as_text():
    braking = scene(car(TRICK, speed=20, brake=1), title=TRICK)
    svg = ElementTree.fromstring(diagram(game.simulate(braking), UNITS["metric"]))
    texts = [each.text for each in svg.iter(f"{SVG}text")]
    assert texts.count(TRICK.replace("\x07", " ")) == 2 and {"N", "10 m", "0.5 s"} <= set(texts)
    per_metre = float(svg.find(f"{SVG}rect[@id='scale-bar']").get("width")) / 10
    skid = [float(x) for x in re.findall(r"([\d.]+),", svg.find(f".//{SVG}path[@id='skid-marks']").get("d"))]
    assert np.ptp(skid) / per_metre == approx(20**2 / (2 * 0.8 * 9.81) + 2.8, rel=0.01)  # with the wheelbase

"""glTF, OpenSCENARIO and PowerPoint, read back. `benchmarks/exports.py` runs their makers' validators."""

from dataclasses import replace

import numpy as np
import pygltflib
from lxml import etree
from pptx import Presentation
from pytest import approx

import game
from game.analysis.background import finished
from game.classroom.plan import Ask, Crash, Plan
from game.formats.wording.units import UNITS
from game.share.film import Studio
from game.share.gltf import save_gltf
from game.share.open_scenario import save_open_scenario
from game.share.slides import save_slides
from game.ui.app.overlay_film import OverlayFilm
from tests.share.exports import TRICK, film, short_crash


def test_a_car_in_gltf_goes_where_it_went_in_the_run(tmp_path):
    run = game.simulate(game.load("red-light"))
    finished(save_gltf(run, tmp_path / "a.glb"))
    file = pygltflib.GLTF2.load(tmp_path / "a.glb")
    (animation,) = file.animations
    for at, vehicle in enumerate(run.scenario.vehicles):
        (sampler,) = (
            animation.samplers[each.sampler]
            for each in animation.channels
            if file.nodes[each.target.node].name == vehicle.id and each.target.path == "translation"
        )
        view = file.bufferViews[file.accessors[sampler.output].bufferView]
        places = np.frombuffer(file.binary_blob(), "f4", view.byteLength // 4, view.byteOffset).reshape(-1, 3)
        ends = run.frames[[0, -1], at]
        assert places[[0, -1]] == approx(np.c_[ends["x"], ends["y"], ends["z"]], abs=0.02)


def test_openscenario_follows_the_rear_axle_on_roads_as_long_as_ours(tmp_path):
    run = game.simulate(game.load("tailgating"))
    finished(save_open_scenario(run, tmp_path / "a.xosc"))
    scene = etree.parse(tmp_path / "a.xosc")
    last = scene.findall(".//Trajectory")[0].findall(".//WorldPosition")[-1]
    pose = run.pose(0, run.duration)
    axle = pose.position + run.scenario.vehicles[0].figures.wheels[-1].offset.real * np.exp(1j * pose.heading)
    assert complex(float(last.get("x")), float(last.get("y"))) == approx(axle, abs=0.03)
    roads = etree.parse(tmp_path / scene.find(".//LogicFile").get("filepath"))
    start, end = run.scenario.roads[0].points
    length = np.hypot(end.x - start.x, end.y - start.y)
    assert sum(float(each.get("length")) for each in roads.iter("road")) == approx(length, rel=0.001)


def test_slides_have_the_notes_the_video_and_the_answer_after_the_question(gl, tmp_path):
    steps = (
        Crash(kind="crash", scenario=short_crash(), heading=TRICK, notes="Go slowly."),
        Ask(kind="question", heading="Which?", choices=("this", "that"), right=2, why="Because."),
    )
    finished(save_slides(gl, Plan(steps=steps), film(size=(64, 36)), False, tmp_path / "a.pptx"))
    crash, question, answer = Presentation(tmp_path / "a.pptx").slides
    assert TRICK[:-1] in crash.shapes.title.text and crash.notes_slide.notes_text_frame.text == "Go slowly."
    (video,) = {each.target_part for each in crash.part.rels.values() if each.target_ref.endswith(".mp4")}
    assert b"ftyp" in video.blob[:12]
    assert question.placeholders[1].text == "A   this\nB   that"
    assert answer.placeholders[1].text == "B   that\nBecause."


def test_arrows_appear_in_a_picture(gl):
    plain = film(size=(320, 180))
    marked = replace(plain, overlays=OverlayFilm(["velocity"], UNITS["metric"]))
    before, after = (np.array(Studio(gl, each).still(0.5), int) for each in (plain, marked))
    assert 30 < (np.abs(after - before).max(axis=-1) > 40).sum() < 6000

"""OpenStreetMap extracts become roads that cars can be routed along."""

import re

import numpy as np
import osmium
import pytest
from pytest import approx

import game
from benchmarks.made_up_maps import extract, on_earth, town_extract
from benchmarks.scenes import car, scene
from game.formats.storage.scenario_file import scenario_data
from game.formats.wording.units import UNITS
from game.importing.choices import Choices, Question
from game.importing.globe import read_origin
from game.importing.maps import osm_file
from game.importing.source import Source
from game.scenario.roads.centre_line import centre_line
from game.scenario.roads.control_site import sites_of
from game.scenario.roads.network import build_network
from game.share.diagram.scale_diagram import diagram
from game.simulation.setup import obstacles

ROAD = {"highway": "secondary"}
CROSS = [([-100, 0, 100], ROAD), ([-100j, 0, 100j], ROAD)]


def bring(tmp_path, text, into=None, **choices):
    (tmp_path / "a.osm").write_text(text, encoding="utf-8")
    return Source(tmp_path / "a.osm").bring_into(into or scene(), Choices(**choices)).scenario


def length(scenario):
    return sum(centre_line(road).length for road in scenario.roads)


@pytest.mark.parametrize("latitude", [0, -33, 69])
def test_lengths_are_geodesic(tmp_path, latitude):
    ways = [([-3000, 0, 3000], ROAD), ([0, 4000j], ROAD)]
    assert length(bring(tmp_path, extract(ways, latitude=latitude))) == approx(10_000, rel=1e-5)


@pytest.mark.parametrize(
    ("tags", "lanes", "limit"),
    [
        ({"lanes": "3", "lanes:backward": "2", "maxspeed": "30 mph"}, (1, 2), 13.411),
        ({"oneway": "yes", "lanes": "2;3", "maxspeed": "70"}, (2, 0), 19.444),
        ({"highway": "motorway", "maxspeed": "none"}, (2, 0), 36.111),
        ({"lanes": "many", "maxspeed": "GB:nsl_single"}, (1, 1), 26.822),
    ],
)
def test_tags_give_lanes_and_limits(tmp_path, tags, lanes, limit):
    (road,) = bring(tmp_path, extract([([0, 100], ROAD | tags)])).roads
    assert (road.lanes, road.speed_limit) == (lanes, limit) and road.points[0].x < road.points[1].x


def test_a_way_against_its_traffic_is_turned_round_and_footways_are_left_out(tmp_path):
    ways = [([0, 100], ROAD | {"oneway": "-1"}), ([0, 50j], {"highway": "footway"})]
    (road,) = bring(tmp_path, extract(ways)).roads
    assert road.lanes == (1, 0) and road.points[0].x > road.points[1].x


def test_a_bridge_joins_its_ramps_and_not_the_road_under_it(tmp_path):
    ways = [
        ([-100, 100], ROAD),
        ([-90j, -20j], ROAD),
        ([-20j, 20j], ROAD | {"bridge": "yes"}),
        ([20j, 90j], ROAD),
    ]
    junctions = build_network(bring(tmp_path, extract(ways)).roads).junctions
    assert [len(each.arms) for each in junctions] == [2, 2]


@pytest.mark.parametrize(("turn", "side"), [(1, "right"), (-1, "left")])
def test_a_roundabout_of_several_ways_is_one_ring_that_tells_the_side(tmp_path, turn, side):
    ring = [*(15 * np.exp(turn * 1j * np.arange(12) * np.pi / 6)), 15]
    tags = ROAD | {"junction": "roundabout"}
    scenario = bring(tmp_path, extract([(ring[:7], tags), (ring[6:], tags), ([15, 90], ROAD)]))
    (closed,) = (road for road in scenario.roads if road.closed)
    assert scenario.traffic == side and centre_line(closed).length == approx(30 * np.pi, rel=0.002)


def test_signals_face_each_approach_in_turn_and_a_crossing_is_painted_once(tmp_path):
    ways = [([-100, 0, 40, 100], ROAD), CROSS[1]]
    sites = sites_of(
        bring(tmp_path, extract(ways, {0: {"highway": "traffic_signals"}, 40: {"highway": "crossing"}}))
    )
    lights = {np.round(site.direction): each.phases.aspect(1) for each, site in sites if each.kind == "light"}
    assert len(sites) == 5 and lights == {1: "green", -1: "green", 1j: "red", -1j: "red"}


def test_files_as_other_tools_write_them_give_the_same_scene(tmp_path):
    text = extract([*CROSS, ([20 + 20j, 40 + 20j, 40 + 30j, 20 + 20j], {"building": "yes"})])
    clean, lines = scenario_data(bring(tmp_path, text)), text.splitlines()
    with osmium.SimpleWriter(tmp_path / "b.osm.pbf") as writer:
        for each in osmium.FileProcessor(tmp_path / "a.osm"):
            writer.add(each)
    assert scenario_data(Source(tmp_path / "b.osm.pbf").bring_into(scene(), Choices()).scenario) == clean
    ways_first = "\n".join(lines[:2] + sorted(lines[2:-1], key=lambda line: "<way" not in line) + lines[-1:])
    not_yet_uploaded = re.sub(r'(node id|ref)="', r'\1="-', text)
    assert all(
        scenario_data(bring(tmp_path, each)) == clean
        for each in (ways_first, not_yet_uploaded, "\ufeff" + text)
    )


def test_a_way_is_broken_where_its_nodes_were_cut_off(tmp_path):
    text = extract([([0, 50, 100, 150, 200], ROAD)])
    scenario = bring(tmp_path, re.sub(r'<node id="3".*', "", text))
    assert len(scenario.roads) == 2 and length(scenario) == approx(100, rel=1e-3)


def test_a_large_extract_asks_for_a_centre_and_is_cut_to_its_radius(tmp_path, monkeypatch):
    with pytest.raises(Question, match="centre and a radius"):
        bring(tmp_path, extract([([-9000, 0, 9000], ROAD)]))
    monkeypatch.setattr(osm_file, "MOST_BUILDINGS", 250)
    with pytest.raises(Question, match="centre and a radius"):
        bring(tmp_path, town_extract(6))
    scenario = bring(tmp_path, town_extract(6), centre=read_origin("{}, {}".format(*on_earth(77))), radius=60)
    assert max(abs(at.position) for road in scenario.roads for at in road.points) == approx(60, abs=0.1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(extract(CROSS)[:300], "line"), ("", "extract"), (extract([]), "no roads")],
    ids=range(3),
)
def test_a_broken_map_names_the_cause(tmp_path, text, cause):
    with pytest.raises(game.CrashlabError, match=f"a.osm.*{cause}"):
        bring(tmp_path, text)


def test_a_building_is_solid_along_its_outline_and_the_credit_is_in_the_diagram(tmp_path):
    ell = np.array([0, 40, 40 + 10j, 10 + 10j, 10 + 40j, 40j, 0]) + 20 + 20j
    scenario = bring(
        tmp_path, extract([*CROSS, (ell.tolist(), {"building": "yes"})]), scene(car("a", 55, 50, 180, 10))
    )
    run = game.simulate(scenario)
    (collision,) = run.summary()["collisions"]
    assert collision["between"] == ["a", "building"] and collision["x"] == approx(30, abs=0.1)
    assert "OpenStreetMap contributors" in diagram(run, UNITS["metric"])


def test_a_run_among_the_near_obstacles_is_the_run_among_all(tmp_path, monkeypatch):
    cars = (
        car("stray", -70, 2, 3, 35),
        car("wary", 3, -140, 88, 20, driver={}),
        car("bike", 77, 0, 80, 30, model="motorcycle"),
    )
    scenario = bring(tmp_path, town_extract(8), scene(*cars, duration=12))
    for some in (scenario, scenario.model_copy(update={"vehicles": scenario.vehicles[::2]})):
        near = game.simulate(some)
        with monkeypatch.context() as patch:
            patch.setattr(obstacles, "_FEW", 10**6)
            every = game.simulate(some)
        assert near.summary() == every.summary() and near.collisions
    assert len(near.entities.obstacles) < len(every.entities.obstacles) / 2

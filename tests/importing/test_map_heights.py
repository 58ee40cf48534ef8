"""A map's bridges and tunnels leave the ground, by approaches that can be driven."""

import numpy as np
import pytest
from pytest import approx

from benchmarks.made_up_maps import extract
from benchmarks.scenes import scene
from game.importing.choices import Choices
from game.importing.source import Source
from game.simulation.land import land_of

STREET = {"highway": "primary"}
BENEATH = ([-300j, 5j, 300j], STREET)
LORRY = 4.5  # m high


@pytest.fixture
def bring(tmp_path):
    def imported(ways, marks=None, **more):
        (tmp_path / "a.osm").write_text(extract(ways, marks))
        into = scene(origin={"latitude": 48.2, "longitude": 11.5}, **more)
        return Source(tmp_path / "a.osm").bring_into(into, Choices()).scenario

    return imported


def crossing(**tags):
    return [([-300, -20], STREET), ([-20, 20], STREET | tags), ([20, 300], STREET), BENEATH]


def profiles(scenario):
    """Every metre from west to east, and from south to north."""
    return (land_of(scenario).heights_along(np.linspace(-290, 290, 581) * way + 0j) for way in (1, 1j))


@pytest.mark.parametrize(
    ("tags", "sign"),
    [({"bridge": "viaduct"}, 1), ({"tunnel": "yes"}, -1), ({"layer": "1"}, 1), ({"layer": "-1"}, -1)],
)
def test_a_lorry_fits_between_two_levels_and_the_approaches_are_gentle(bring, tags, sign):
    over, across = profiles(bring(crossing(**tags)))
    assert sign * over[290] > LORRY and over[[0, -1]] == approx(0, abs=0.01) and across == approx(0, abs=0.01)
    assert np.abs(np.diff(over)).max() < 0.07 and np.abs(np.diff(over, 2)).max() < 0.015


@pytest.mark.parametrize(
    "tags",
    [{"tunnel": "building_passage"}, {"tunnel": "building_passage", "layer": "-1"}, {"covered": "yes"}],
)
def test_a_passage_through_a_building_stays_on_the_ground(bring, tags):
    scenario = bring(crossing(**tags)[:3])
    assert land_of(scenario).is_flat and not any(road.level for road in scenario.roads)


def test_a_road_that_is_only_drawn_under_a_bridge_is_no_tunnel(bring):
    scenario = bring([*crossing(bridge="yes", layer="1")[:3], (BENEATH[0], STREET | {"layer": "-1"})])
    assert sorted(road.level for road in scenario.roads) == [0, 0, 0, 1]


def test_three_levels_each_clear_the_one_below(bring):
    slant = 1 + 1j
    top = [
        ([-300 * slant, -60 * slant], STREET),
        ([-60 * slant, 60 * slant], STREET | {"bridge": "yes", "layer": "2"}),
        ([60 * slant, 300 * slant], STREET),
    ]
    land = land_of(bring([*crossing(bridge="yes", layer="1"), *top]))
    assert min(np.diff([land.standing_height(0j, way) for way in (1j, 1, slant / abs(slant))])) > LORRY


def test_a_street_that_joins_an_approach_meets_it_at_its_own_height(bring):
    ways = [([-300, -50, -20], STREET), *crossing(bridge="yes")[1:], ([-50, -50 + 250j], STREET)]
    heights = land_of(bring(ways)).heights_along(-50 + 1j * np.arange(240, -1, -1))
    assert heights[-1] > 3 and np.abs(np.diff(heights)).max() < 0.07


def test_a_bridge_rises_from_the_scenes_own_terrain(bring):
    plateau = {"origin": [0, 0], "cell": 10, "heights": [[30]]}
    over, across = profiles(bring(crossing(bridge="yes"), terrain=plateau))
    assert across == approx(30, abs=0.01) and over[290] > 30 + LORRY and np.abs(np.diff(over)).max() < 0.07


def test_humps_and_tables_lie_across_their_road(bring):
    marks = {
        10j: {"traffic_calming": "hump"},
        50j: {"traffic_calming": "table"},
        70j: {"traffic_calming": "choker"},
    }
    scenario = bring([([0, 10j, 50j, 70j, 100j], STREET)], marks)
    hump, table = scenario.landforms
    assert (hump.position, table.position) == approx((10j, 50j), abs=0.05) and table.length > hump.length
    assert hump.heading == approx(90, abs=0.1) and hump.width == approx(2 * scenario.roads[0].half_width)
    assert land_of(scenario).height(2 + 10j) == approx(hump.height, abs=0.005)


def test_a_guard_rail_gives_way_to_a_road_that_it_would_block(bring):
    scenario = bring([BENEATH, ([-50 + 20j, 50 + 20j], {"barrier": "guard_rail"})])
    assert [each.kind for each in scenario.obstacles] == ["rail", "rail"]
    lengths = sum(each.footprint.length for each in scenario.obstacles)
    assert 90 < lengths < 100 - 2 * scenario.roads[0].half_width


def test_a_trace_with_heights_and_body_rates_reads_as_one_without(tmp_path):
    rows = [f"{at / 10},red,{at * 1.5},2,0,15,0,0" for at in range(30)]
    plain, longer = tmp_path / "plain.csv", tmp_path / "longer.csv"
    plain.write_text("\n".join(["t,id,x,y,heading,vx,vy,yaw_rate", *rows]))
    longer.write_text(
        "\n".join(["t,id,x,y,heading,vx,vy,yaw_rate,z,wx,wy,wz", *(f"{row},0.55,0.1,0.2,0" for row in rows)])
    )
    before, after = (Source(each).bring_into(scene(), Choices()).scenario for each in (plain, longer))
    assert after.vehicles == before.vehicles and len(after.vehicles) == 1

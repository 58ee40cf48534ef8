"""A map's country, lanes, limits and signs come out as they are on the ground."""

import gzip
import json
import tempfile

import numpy as np
import pytest
import shapely
import tzfpy
from pytest import approx

import game
from benchmarks.made_up_maps import extract, on_earth
from benchmarks.scenes import scene
from game.importing.choices import Choices
from game.importing.maps import osm_opening
from game.importing.maps.countries import country_at, side_of_the_road
from game.importing.source import Source
from game.scenario.edits.driving import with_route
from game.scenario.edits.keys import with_new_vehicle
from game.scenario.edits.layouts import with_lights
from game.scenario.edits.roads import with_traffic
from game.scenario.roads.control_site import sites_of
from game.scenario.roads.network import build_network

MAIN, MINOR = {"highway": "primary"}, {"highway": "residential"}
LEFT = {
    "Okinawa": (26.3, 127.8), "Yonaguni": (24.467, 123.004), "Tsushima": (34.2, 129.29),
    "Sheung Shui": (22.501, 114.128), "Macau": (22.2, 113.545), "Malta": (35.9, 14.51),
    "Kyrenia": (35.34, 33.32), "Akrotiri": (34.6, 32.96), "St Thomas": (18.342, -64.93),
    "Dover": (51.127, 1.333), "Jersey": (49.19, -2.11), "Si Chiang Mai": (17.955, 102.585),
    "Mukdahan": (16.54, 104.725), "Mae Sai": (20.43, 99.88), "Albina": (5.5, -54.055),
    "Apia": (-13.83, -171.76), "Kampala": (0.31, 32.58), "Dili": (-8.56, 125.57),
}  # fmt: skip
RIGHT = {
    "Busan": (35.1, 129.04), "Shenzhen": (22.54, 114.11), "Zhuhai": (22.222, 113.55),
    "Gibraltar": (36.14, -5.353), "Culebra": (18.3, -65.3), "Calais": (50.967, 1.86),
    "Vientiane": (17.963, 102.605), "Savannakhet": (16.56, 104.75), "Tachileik": (20.45, 99.885),
    "Hanoi": (21.03, 105.85), "Saint-Laurent": (5.5, -54.03), "Pago Pago": (-14.28, -170.7),
    "Kigali": (-1.95, 30.06), "the high seas": (10, -30),
}  # fmt: skip


@pytest.fixture
def bring(tmp_path):
    def imported(content, name="a.osm"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Source(tmp_path / name).bring_into(scene(), Choices()).scenario

    return imported


def halted(scenario):
    """The way that the traffic at each line is going."""
    ways = (complex(np.round(site.direction)) for _, site in sites_of(scenario))
    return "".join(sorted({1: "E", 1j: "N", -1j: "S", -1: "W"}[way] for way in ways))


def test_islands_coasts_and_border_towns_drive_on_their_own_side():
    sides = {name: side_of_the_road(country_at(complex(x, y))) for name, (y, x) in (LEFT | RIGHT).items()}
    assert sides == dict.fromkeys(LEFT, "left") | dict.fromkeys(RIGHT, "right")


def test_no_land_that_keeps_bangkoks_time_is_split_between_thailand_and_vietnam():
    (zone,) = json.loads(tzfpy.get_tz_polygon_geojson("Asia/Bangkok"))["features"]
    lands = shapely.get_parts(shapely.geometry.shape(zone["geometry"]).buffer(-0.01))
    found = [{country_at(complex(*at)) for at in land.exterior.coords} for land in lands]
    assert all(len(each) == 1 for each in found) and set.union(*found) == {"TH", "VN"}


def test_a_tagged_side_wins_over_the_country_but_one_odd_street_does_not(bring):
    okinawa, odd = {"latitude": 26.3, "longitude": 127.8}, MAIN | {"driving_side": "right"}
    assert bring(extract([([0, 200], MAIN)], **okinawa)).traffic == "left"
    assert bring(extract([([0, 200], odd), ([0, 200j], MAIN)], **okinawa)).traffic == "right"
    assert bring(extract([([0, 40], odd), ([0, 600j], MAIN)], **okinawa)).traffic == "left"


@pytest.mark.parametrize(
    ("tags", "lanes"),
    [
        ({"oneway": "yes", "lanes": "3", "lanes:forward": "2", "lanes:backward": "1"}, (2, 1)),
        ({"oneway": "yes", "lanes": "3", "lanes:bus:backward": "1"}, (2, 1)),
        ({"oneway": "yes", "lanes:forward": "3"}, (3, 0)),
        ({"oneway": "-1", "lanes:backward": "2"}, (2, 0)),
        ({"oneway": "yes", "lanes": "1"}, (1, 0)),
        ({"lanes": "5", "lanes:both_ways": "1"}, (2, 2)),
    ],
)
def test_lanes_are_as_tagged(bring, tags, lanes):
    (road,) = bring(extract([([0, 100], MAIN | tags)])).roads
    assert road.lanes == lanes and not road.shared


def test_a_single_track_is_one_lane_that_is_driven_both_ways(bring):
    track = MINOR | {"lanes": "1"}
    scenario = bring(extract([([-100, -50], track), ([100, 0, -50], track), ([-80j, 0, 80j], MAIN)]))
    (road,) = (each for each in scenario.roads if each.shared)
    assert 2 * road.half_width == 3.5
    middle = (road.points[0].position + road.points[-1].position) / 2
    for way in (1, -1):
        placed = with_new_vehicle(scenario, "sedan", middle - 80 * way, way)
        keys = with_route(placed, 0, middle + 80 * way, 10).vehicles[0].keyframes
        assert keys[-1].position == approx(middle + 80 * way, abs=0.1)
        assert max(abs(key.y - middle.imag) for key in keys) < 0.1
    lit = with_lights(scenario, build_network(scenario.roads).junctions[0])
    for each in (lit, with_traffic(lit, "left")):
        assert halted(each) == "ENSW"
        assert all(((middle - site.post) / site.direction).real > 0 for _, site in sites_of(each))


@pytest.mark.parametrize(
    ("tags", "kmh"),
    [
        ({"maxspeed": "DE:rural"}, 100),
        ({"maxspeed": "FR:rural"}, 80),
        ({"maxspeed": "RU:urban"}, 60),
        ({"maxspeed": "BE-VLG:rural"}, 70),
        ({"maxspeed": "rural"}, 100),  # the map is in Germany
        ({"maxspeed": "DE:living_street"}, 7),
        ({"maxspeed:type": "DE:zone30"}, 30),
        ({"maxspeed:type": "GB:zone20"}, 32.19),
        ({"maxspeed:type": "UK:nsl_dual"}, 112.65),
        ({"source:maxspeed": "sign;DE:zone:20"}, 20),
        ({"zone:maxspeed": "DE:30"}, 30),
        ({"zone:traffic": "AT:motorway"}, 130),
        ({"maxspeed": "signals", "source:maxspeed": "CH:rural"}, 80),
        ({"maxspeed": "70", "source:maxspeed": "DE:rural"}, 70),
        ({"maxspeed:backward": "60"}, 60),
        ({"source:maxspeed": "survey 2019"}, 50),
    ],
)
def test_a_limit_that_the_law_implies_is_that_countrys(bring, tags, kmh):
    (road,) = bring(extract([([0, 100], MAIN | tags)])).roads
    assert road.speed_limit * 3.6 == approx(kmh, abs=0.01)


@pytest.mark.parametrize("kind", ["stop", "give_way", "traffic_signals"])
def test_a_direction_counts_along_the_way_as_it_was_drawn(bring, kind):
    # The two halves become one road, so one of them is turned round.
    ways = [([-200, -20, 0], MAIN), ([200, 100, 0], MAIN), ([0, 90j], MINOR)]
    for place, key, direction, ways_halted in (
        (-20, "direction", "forward", "E"),
        (-20, "direction", "backward", "W"),  # though it then guards no junction
        (-20, f"{kind}:direction", "both", "EW"),
        (100, f"{kind}:direction", "forward", "W"),
        (100, "direction", "Backward", "E"),
        (100, "direction", "265", "E"),
        (100, "direction", "E", "W"),
    ):
        assert halted(bring(extract(ways, {place: {"highway": kind, key: direction}}))) == ways_halted


def test_a_line_where_a_way_is_split_guards_the_junction_beyond(bring):
    ways = [([-100, 0, 100], MAIN), ([0, 15j], MINOR), ([15j, 90j], MINOR | {"maxspeed": "30"})]
    assert halted(bring(extract(ways, {15j: {"highway": "stop"}}))) == "S"


@pytest.mark.parametrize(
    ("mark", "side_road", "arms", "ways_halted"),
    [
        ({"highway": "stop", "stop": "minor"}, MINOR, [90j, 0, -90j], "NS"),
        ({"highway": "give_way"}, MINOR, [90j, 0, -90j], "NS"),
        ({"highway": "stop", "stop": "all"}, MINOR, [90j, 0, -90j], "ENSW"),
        ({"highway": "stop", "stop": "minor"}, MAIN, [90j, 0], "S"),
        ({"highway": "give_way"}, MAIN | {"priority_road": "designated"}, [90j, 0, -90j], "EW"),
    ],
)
def test_a_mark_on_a_junction_halts_only_those_that_it_names(bring, mark, side_road, arms, ways_halted):
    assert halted(bring(extract([([-100, 0, 100], MAIN), (arms, side_road)], {0: mark}))) == ways_halted


@pytest.mark.parametrize("numbered", [True, False])
def test_overpass_geometry_gives_the_scene_of_the_plain_map(bring, numbered):
    numbers = {}

    def points(*places, numbered=numbered):
        refs = [f'ref="{numbers.setdefault(at, len(numbers) + 1)}" ' if numbered else "" for at in places]
        return "".join(
            '<nd {}lat="{}" lon="{}"/>'.format(ref, *on_earth(at)) for ref, at in zip(refs, places)
        )

    house, road = [20 + 20j, 40 + 20j, 40 + 30j, 20 + 30j, 20 + 20j], '<tag k="highway" v="primary"/></way>'
    text = (
        f'<osm version="0.6"><note>x</note><way id="1"><center lat="1" lon="1"/>{points(-90, 0, 90)}{road}'
        f'<way id="2">{points(0, 90j)}{road}<relation id="1"><member type="way" ref="3" role="outer">'
        f'{points(*house, numbered=False)}</member><tag k="building" v="yes"/></relation>'
        '<node id="2" lat="48.2" lon="11.5"><tag k="highway" v="give_way"/></node></osm>'
    )
    ways = [([-90, 0, 90], MAIN), ([0, 90j], MAIN), (house, {"building": "yes"})]
    plain = bring(extract(ways, {0: {"highway": "give_way"}}))
    assert plain.obstacles and plain.controls
    assert bring(text) == plain == bring(gzip.compress(text.encode()), "a.osm.gz")
    with pytest.raises(game.CrashlabError, match=r"a\.osm: .*line 1"):
        bring(text[:-30])


@pytest.mark.parametrize("scratch", ["Temp", "José"])
def test_osmium_is_given_no_path_outside_ascii(bring, tmp_path, monkeypatch, scratch):
    def as_on_windows(path, form, real=osm_opening.File):
        assert path.isascii()
        return real(path, form)

    (tmp_path / scratch).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / scratch))
    monkeypatch.setattr(osm_opening, "File", as_on_windows)
    text = extract([([0, 100], MAIN)])
    assert bring(text, "Straße.osm") == bring(gzip.compress(text.encode()), "沖縄.osm.gz") == bring(text)

import re
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from pyproj import Proj

from game.errors import CrashlabError
from game.formats.tables.table import read_table
from game.importing.choices import Choices, Question
from game.importing.columns import Columns
from game.importing.globe import origin_at, projection
from game.importing.source import Source
from game.importing.tracks.table import tracks_in
from game.scenario.scenario import Scenario

LATE = datetime(2024, 3, 5, 23, 59, 55, tzinfo=UTC)


def log(path, heading, row, start=LATE, count=10):
    """A row a second. `row` is a format for the time, in which {north} is 15 m further each time."""
    times = (start + timedelta(seconds=at) for at in range(count))
    rows = (each.strftime(row).format(north=f"{52 + at * 0.000135:.6f}") for at, each in enumerate(times))
    path.write_text("\n".join([heading, *rows]), encoding="utf-8")
    return path


def track_of(path):
    columns = Columns(read_table(path), Choices())
    assert columns.kind == "track"
    return next(iter(tracks_in(columns).values()))


@pytest.mark.parametrize(
    "stamp",
    [
        "%Y-%m-%d,%H:%M:%S",
        "%m/%d/%Y,%I:%M:%S %p",
        "%d/%m/%Y,%H:%M:%S",
        "%d.%m.%Y,%H:%M:%S.000",
        "%d %b %Y,%H:%M:%S",
        "%Y-%m-%dT00:00:00,%H:%M:%S",
        "2024-03-05,%H:%M:%S",
        "%y%m%d,%H%M%S",
        "%d%m%y,%H%M%S.00",
        "%Y%m%d,%H%M%S",
    ],
)
def test_a_date_column_dates_the_times_across_midnight(tmp_path, stamp):
    track = track_of(log(tmp_path / "a.csv", "Date,Time,Lat,Lon", stamp + ",{north},13.4"))
    assert track.times - LATE.timestamp() == pytest.approx(np.arange(10))


@pytest.mark.parametrize("stamp", ["%I:%M:%S %p", "%H%M%S"])
def test_a_time_with_no_date_is_not_given_todays(tmp_path, stamp):
    track = track_of(log(tmp_path / "a.csv", "Time,Lat,Lon", stamp + ",{north},13.4"))
    assert track.times == pytest.approx(86_395 + np.arange(10))


@pytest.mark.parametrize("dates", [("%Y-%m-%d", "%d/%m/%Y"), ("%d/%m/%Y", "%Y-%m-%d"), ("%F", "%d%m%y")])
def test_tracks_keep_in_step_whichever_way_their_dates_are_written(tmp_path, dates):
    scenario = Scenario(vehicles=())
    for at, day in enumerate(dates):
        row = day.replace("%F", "%Y-%m-%d") + f",%H:%M:%S,{{north}},13.400{at}"
        start = LATE + timedelta(seconds=5 * at - 60)
        path = log(tmp_path / f"car{at}.csv", "Date,Time,Lat,Lon", row, start)
        scenario = Source(path).bring_into(scenario, Choices()).scenario
    assert [each.keyframes[0].t for each in scenario.vehicles] == [0, 5]


@pytest.mark.parametrize(
    ("heading", "cells", "place"),
    [
        ("LATITUDE N/S,LONGITUDE E/W", "{north}S,013.400000W", -13.4 - 52j),
        ("Lat,Lon", "{north}N,13.4E", 13.4 + 52j),
        ("Lat,Lon", "S {north}°,E 13.4°", 13.4 - 52j),
        ("Latitude,N/S,Longitude,E/W", "{north},S,13.4,W", -13.4 - 52j),
        ("Lat,Lon", "52°30'36\"S,13° 24.0' W", -13.4 - 52.51j),
    ],
)
def test_a_letter_gives_the_hemisphere(tmp_path, heading, cells, place):
    track = track_of(log(tmp_path / "a.csv", f"TIME,{heading},SPEED", f"%H%M%S,{cells},54"))
    assert track.places[0] == pytest.approx(place)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Place", "{north} 13.400000"),
        ("Longitude", "13.4"),
        ("Lat WGS84,Lon WGS84", "{north},13.4"),
        ("Lat,Lon", "{north}E,13.4N"),
    ],
)
def test_places_that_cannot_be_read_are_refused(tmp_path, heading, cells):
    path = log(tmp_path / "a.csv", f"Time,{heading},Speed (km/h)", f"%H:%M:%S,{cells},54")
    with pytest.raises(CrashlabError, match=r"latitude|Lat"):
        Source(path).bring_into(Scenario(vehicles=()), Choices())


def test_sideways_acceleration_is_no_latitude(tmp_path):
    path = log(tmp_path / "a.csv", "Time,Speed (km/h),Lat accel,Lon (g)", "%H:%M:%S,54,0.1,0.2")
    assert Columns(read_table(path), Choices()).kind == "recorder"


def test_a_gap_in_packed_times_leaves_the_others_as_they_are(tmp_path):
    path = log(tmp_path / "a.csv", "Date,Time,Lat,Lon", "%y%m%d,%H%M%S,{north},13.4")
    path.write_text(path.read_text().replace("240305,235957", "n/a,n/a"))
    assert track_of(path).times - LATE.timestamp() == pytest.approx([0, 1, *range(3, 10)])


def with_thousands_points(path):
    path.write_text(re.sub(r"(?<![\d.])(\d{3})(\d{3}),", r"\1.\2,", path.read_text()))
    return path


@pytest.mark.parametrize(
    ("heading", "stamp", "start"),
    [
        ("Date,Time", "%y%m%d,%H%M%S", LATE.replace(hour=10, minute=15, second=10)),
        ("Date,Time", "%Y-%m-%d,%H%M%S", LATE.replace(hour=10)),
        ("Time", "%H%M%S", LATE.replace(hour=10, minute=15)),
    ],
)
def test_packed_times_read_the_same_with_a_thousands_point(tmp_path, heading, stamp, start):
    path = log(tmp_path / "a.csv", f"{heading},Lat,Lon", stamp + ",{north},13.4", start)
    clean = track_of(path).times
    assert re.search(r"\b10\d\.\d{3},", with_thousands_points(path).read_text())
    assert track_of(path).times.tolist() == clean.tolist()


def test_a_point_that_may_be_either_is_asked_about(tmp_path):
    start = LATE.replace(hour=10, minute=15, second=10)
    path = with_thousands_points(log(tmp_path / "a.csv", "Time,Lat,Lon", "%H%M%S,{north},13.4", start))
    with pytest.raises(Question, match="thousands point"):
        track_of(path)
    in_seconds = Columns(read_table(path), Choices(units={"time": "s"}))
    assert in_seconds.values("time")[0] == 101.51


@pytest.mark.parametrize("rate", [1, 2, 4, 5, 10, 20, 25, 30, 50, 100, 240, 1000])
@pytest.mark.parametrize("start", [0, 12, 101.55])
def test_seconds_to_three_decimals_are_no_clock(tmp_path, rate, start):
    times = (start + np.arange(max(rate // 2, 4)) / rate).round(3)
    (tmp_path / "a.csv").write_text("Time,x,y\n" + "".join(f"{each:.3f},{each},0\n" for each in times))
    assert track_of(tmp_path / "a.csv").times == pytest.approx(times)


@pytest.mark.parametrize("home", [-0.13 + 51.5j, 179.99 - 16.8j, 15.6 + 78.2j, 0j])
def test_places_within_20_km_are_where_proj_puts_them_to_the_millimetre(home):
    places = home + np.random.default_rng(1).uniform(-0.13, 0.13, (200, 2)) @ [1, 1j]
    x, y = Proj(proj="aeqd", lat_0=home.imag, lon_0=home.real, ellps="WGS84")(places.real, places.imag)
    assert np.abs(projection(origin_at(home))(places) - (x + 1j * y)).max() < 0.001

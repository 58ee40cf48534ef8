"""Reads the tracks of a GPX file."""

import math
from contextlib import suppress
from datetime import UTC
from pathlib import Path

import gpxpy
import numpy as np
from gpxpy.gpx import GPXException, GPXTrackPoint

from game.decoding import decoded
from game.errors import CrashlabError
from game.formats.storage.reading import read_bytes
from game.importing.tracks.fixes import Track, one_at_a_time
from game.words import tr

LARGEST_GPX = 16 * 2**20
_METRES_A_DILUTION = 3.0  # of accuracy, for a usual receiver


def read_gpx(path: Path) -> dict[str, Track]:
    try:
        gpx = gpxpy.parse(decoded(read_bytes(path, LARGEST_GPX)))
    except (GPXException, ValueError, RecursionError) as error:
        raise CrashlabError(tr("can't be read as GPX: {reason}").format(reason=error), source=path) from None
    tracks: dict[str, Track] = {}
    for number, track in enumerate(gpx.tracks, 1):
        points = [_figures(at) for each in track.segments for at in each.points if at.time]
        times, east, north, speeds, accuracies = np.array(points).reshape(-1, 5).T
        for wrong, cause in (
            (np.diff(times, prepend=-np.inf) < 0, tr("track {track}, point {point}: time runs backwards")),
            (
                ~((np.abs(east) <= 180) & (np.abs(north) <= 90)),
                tr("track {track}, point {point}: is no place on the Earth"),
            ),
        ):
            if wrong.any():
                raise CrashlabError(cause.format(track=number, point=wrong.argmax() + 1), source=path)
        name = " ".join((track.name or path.stem).split())[:70] or "track"
        if points:
            # Some apps write km/h, whatever the standard says.
            own = one_at_a_time(Track(times, east + 1j * north, True, None, speeds, accuracies, False))
            fresh = np.diff(own.times, prepend=-np.inf) > 0
            tracks[f"{name} {number}" if name in tracks else name] = own.part(fresh)
    if not tracks:
        raise CrashlabError(
            tr("has no track with times. A planned route has none: record the drive."), source=path
        )
    return tracks


def _figures(point: GPXTrackPoint) -> tuple[float, ...]:
    """Version 1.1 has no speed of its own, so each app puts it in an extension."""
    assert point.time
    more = {"speed": point.speed, "accuracy": _METRES_A_DILUTION * (point.horizontal_dilution or math.nan)}
    for element in (each for extension in point.extensions for each in extension.iter()):
        tag = str(element.tag).rpartition("}")[2].casefold()
        if name := {"speed": "speed", "hacc": "accuracy", "accuracy": "accuracy"}.get(tag):
            with suppress(ValueError):
                more[name] = float(element.text or "")
    logged = (each if each is not None and 0 <= each < 1e6 else math.nan for each in more.values())
    time = point.time if point.time.tzinfo else point.time.replace(tzinfo=UTC)
    return time.timestamp(), point.longitude, point.latitude, *logged

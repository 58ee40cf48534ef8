"""Reads tracks from tables, and adds them to a scene."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from game.errors import CrashlabError
from game.formats.tables.measures import size_of
from game.importing.choices import Choices, Imported, Question, check_how_many, picked, takers_of
from game.importing.columns import Columns
from game.importing.dates import other_readings
from game.importing.degrees import degrees_in
from game.importing.globe import origin_at, projection
from game.importing.tracks.fixes import Track, one_at_a_time, usable, without_strays
from game.importing.tracks.presence import only_while_tracked
from game.importing.tracks.smoothing import smoothed
from game.importing.tracks.thinning import thinned
from game.importing.trial import crashes_of, trial_run
from game.scenario.edits.keys import with_keys, with_vehicle
from game.scenario.edits.parts import Ref, changed, with_fields
from game.scenario.edits.timing import delayed
from game.scenario.fields import LONGEST_DURATION, TOP_SPEED, WORLD_EDGE
from game.scenario.scenario import Scenario
from game.words import tr, tr_count

_DATED = 1e8  # s; a later time is a date, counted from 1970
FINEST, COARSEST = 0.01, 20.0  # m of tolerance


def tracks_in(columns: Columns) -> dict[str, Track]:
    table, stem = columns.table, Path(columns.table.source).stem[:70]
    times, clock, on_the_globe = (
        columns.values("time"),
        columns.needed("time"),
        columns.at("latitude") is not None or (columns.at("x") is None and columns.seems_on_the_globe),
    )
    if on_the_globe:
        north, east = (degrees_in(table, columns.needed(role), role) for role in ("latitude", "longitude"))
        bodies = [east + 1j * north]
    else:
        columns.needed("x"), columns.needed("y")
        # Tracker puts several bodies side by side.
        pairs = zip(columns.all_for("x"), columns.all_for("y"))
        bodies = [columns.values("x", x) + 1j * columns.values("y", y) for x, y in pairs]
    # A phone's heading is a compass bearing, and adds nothing to its places.
    headings = columns.values("heading") if columns.at("heading") is not None and not on_the_globe else None
    logged, unit_is_known = _logged_speeds(columns, on_the_globe)
    accuracies = None if (at := columns.at("accuracy")) is None else table.numbers(at)
    tracks = {}
    for name, rows in columns.groups(stem).items():
        for number, places in enumerate(bodies, 1):
            known = rows[np.isfinite(times[rows]) & np.isfinite(places[rows])]
            if len(known):
                whole = Track(times, places, on_the_globe, headings, logged, accuracies, unit_is_known)
                track = one_at_a_time(whole.part(known))
                if (np.diff(times[known]) < 0).any():
                    known = known[np.diff(times[known], prepend=np.nan) != 0]
                    table.check_rising(clock, known, times[known])
                if (np.diff(track.times) <= 0).any():
                    table.check_rising(clock, known, times[known])
                tracks[f"{name} {number}" if len(bodies) > 1 else name] = track
    return tracks


def _logged_speeds(columns: Columns, on_the_globe: bool) -> tuple[np.ndarray | None, bool]:
    """And whether they are in m/s. If they name no unit, the track tells it."""
    if (at := columns.at("speed")) is None:
        return None, False
    unit_is_known = bool(size_of(columns.unit("speed"), "speed"))
    logged = columns.values("speed") if unit_is_known else columns.table.numbers(at)
    # A phone writes -1 for no speed. Anywhere else, a negative speed is one in reverse.
    return np.where(logged < 0, np.nan, logged) if on_the_globe else np.abs(logged), unit_is_known


def with_tracks(
    scenario: Scenario, source: str, tracks: dict[str, Track], notes: list[str], choices: Choices
) -> Imported:
    if not FINEST <= choices.tolerance <= COARSEST:
        cause = tr("The tolerance must be from {low:g} to {high:g} m.")
        raise CrashlabError(cause.format(low=FINEST, high=COARSEST))
    tracks = {name: tracks[name] for name in picked(source, list(tracks), choices, "track")}
    check_how_many(source, list(tracks), choices, "track")
    tracks = {name: usable(name, each, notes) for name, each in tracks.items()}
    begins = min((float(each.times[0]) for each in tracks.values()), default=0) + (choices.start or 0)
    tracks = _in_time(source, tracks, choices)
    if begins > _DATED:
        scenario, tracks = _in_step(scenario, tracks, begins, notes)
    elif scenario.clock is not None:
        notes.append(tr("It has no date to keep it in step with the rest of the scene, so it starts at 0 s."))
    tracks = {name: without_strays(name, each, notes) for name, each in tracks.items()}
    takers = dict(zip(tracks, takers_of(scenario, list(tracks), choices)))
    scenario, tracks = _in_place(scenario, source, tracks, notes)
    imported = Imported(scenario, notes, {}, [each.places for each in tracks.values()])
    shown, made = choices.shown, {}
    for name, track in tracks.items():
        motion, noise, is_paced = smoothed(track.times, track.places, track.headings, track.logged())
        if track.logged() and not is_paced:
            note = tr("{name}: its logged speeds don't fit its places, so they are not used.")
            notes.append(note.format(name=name))
        if (fastest := np.abs(motion.velocities).max()) > 0.9 * TOP_SPEED:
            cause = tr('"{name}" reaches {speed}. Check its units.')
            raise CrashlabError(cause.format(name=name, speed=shown.speed(fastest)), source=source)
        keys, worst = thinned(motion, choices.tolerance)
        if (index := takers[name]) is None:
            scenario, index = with_vehicle(scenario, name, choices.model), len(scenario.vehicles)
        scenario = with_fields(with_keys(scenario, index, keys), Ref("vehicles", index), driver=None)
        imported.lines[name] = motion.places
        made[index] = tr(
            "{name}: {points}, with {noise} of noise, became {keys} within {distance} of the smoothed track."
        ).format(
            name=scenario.vehicles[index].id,
            points=tr_count("{count:,} point", "{count:,} points", len(track.times)).format(
                count=len(track.times)
            ),
            noise=shown.length(noise, 2),
            keys=tr_count("{count:,} key", "{count:,} keys", len(keys)).format(count=len(keys)),
            distance=shown.length(worst, 2),
        )
    interval = max(float(np.median(np.diff(each.times))) for each in tracks.values())
    scenario = only_while_tracked(source, scenario, list(made), interval)
    run = trial_run(source, scenario)
    notes += crashes_of(run, list(made))
    present = run.present_at(run.times)
    for index, words in made.items():
        if run.entities.appears_at[index] > scenario.vehicles[index].keyframes[0].t + 2 * run.dt:
            note = tr("{name} starts inside something else, and does not appear until it is clear.")
            notes.append(note.format(name=scenario.vehicles[index].id))
        fastest = run.tracks[present[:, index], index].speed.max(initial=0)
        notes.append(" ".join([words, tr("It reaches {speed}.").format(speed=shown.speed(fastest))]))
    return replace(imported, scenario=scenario)


def _in_time(source: str, tracks: dict[str, Track], choices: Choices) -> dict[str, Track]:
    """On a clock that starts with the stretch that was asked for."""
    first = min((each.times[0] for each in tracks.values()), default=0)
    length = max((each.times[-1] for each in tracks.values()), default=0) - first
    start, end = choices.start or 0, length if choices.end is None else min(choices.end, length)
    if end - start > LONGEST_DURATION:
        cause = tr("lasts {length:,.0f} s, and a scene at most {limit:g} s. Which stretch of it?")
        raise Question(cause.format(length=length, limit=LONGEST_DURATION), "stretch", source=source)
    moved = {name: replace(each, times=each.times - first - start) for name, each in tracks.items()}
    parts = {name: each.part((each.times >= 0) & (each.times <= end - start)) for name, each in moved.items()}
    if not (parts := {name: each for name, each in parts.items() if len(each.times) > 1}):
        cause = tr("has fewer than two points from {start:g} to {end:g} s; it lasts {length:g} s")
        raise CrashlabError(cause.format(start=start, end=end, length=length), source=source)
    return parts


def _in_step(
    scenario: Scenario, tracks: dict[str, Track], begins: float, notes: list[str]
) -> tuple[Scenario, dict[str, Track]]:
    """Tracks that begin at that date and time, on one clock with any that the scene has from before."""
    if scenario.clock is None:
        return changed(scenario, clock=round(begins, 3)), tracks
    ours, theirs = ([each, *other_readings(each)] for each in (begins, scenario.clock))
    late = min((one - other for one in ours for other in theirs), key=abs)
    lasts = max(each.times[-1] for each in tracks.values())
    together = max(late + lasts, scenario.end_time) - min(late, 0)
    if not -lasts < late < scenario.end_time or together > LONGEST_DURATION:
        notes.append(
            tr("It was not recorded at the same time as the rest of the scene, so it starts at 0 s.")
        )
        return scenario, tracks
    if abs(late) < abs(begins - scenario.clock) - LONGEST_DURATION:
        notes.append(tr("Its date is taken to be the scene's, with day, month and year in another order."))
    if late < 0:
        note = tr("By its clock it starts {time:.1f} s sooner, so everything else is delayed to match.")
        notes.append(note.format(time=-late))
        return delayed(scenario, -late), tracks
    notes.append(tr("By its clock it starts {time:.1f} s into the scene.").format(time=late))
    return scenario, {name: replace(each, times=each.times + late) for name, each in tracks.items()}


def _in_place(
    scenario: Scenario, source: str, tracks: dict[str, Track], notes: list[str]
) -> tuple[Scenario, dict[str, Track]]:
    first = next(iter(tracks.values()))
    if first.on_the_globe:
        scenario = changed(scenario, origin=(origin := scenario.origin or origin_at(first.places[-1])))
        tracks = {
            name: replace(each, places=projection(origin)(each.places)) for name, each in tracks.items()
        }
    elif abs(end := np.round(first.places[-1])) > WORLD_EDGE:
        note = tr("It lies far from zero, so x = {x:.0f} and y = {y:.0f} m become the origin.")
        notes.append(note.format(x=end.real, y=end.imag))
        tracks = {name: replace(each, places=each.places - end) for name, each in tracks.items()}
    if (farthest := max(np.abs(each.places).max() for each in tracks.values())) > WORLD_EDGE:
        cause = tr("reaches {distance:,.0f} km from the scene's origin; the limit is {limit:g} km")
        raise CrashlabError(cause.format(distance=farthest / 1000, limit=WORLD_EDGE / 1000), source=source)
    return scenario, tracks

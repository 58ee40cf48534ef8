"""The report's part about what went into a run: the conditions, the road users and numbers for the sums."""

from typing import Any

from game.analysis.reconstruction.by_hand.workings import workings
from game.analysis.reconstruction.site_survey import Survey
from game.analysis.reconstruction.solution_text import speed_range
from game.analysis.what_if.danger import cruising_speed
from game.constants import GRAVITY
from game.formats.wording.units import Units
from game.scenario.roads.surface import grip
from game.scenario.scenario import Scenario
from game.scenario.vehicles.driver import Driver
from game.scenario.vehicles.vehicle import Vehicle
from game.share.basis import Basis
from game.share.pages import MOST_ROWS, Table
from game.share.report_ground import ground_rows
from game.simulation.recording import Recording
from game.words import local_numbers, tr, tr_later

_MOST_BLANK_ROWS = 8
_SPEED_HEADINGS = {
    "given": tr_later("Speed"),
    "fitted": tr_later("Impact speed, estimated"),
    "assumed": tr_later("Speed, assumed"),
    "unknown": tr_later("Speed"),
}
_SKIES = {
    ("day", "clear"): tr_later("Day, clear."),
    ("day", "rain"): tr_later("Day, rain."),
    ("day", "snow"): tr_later("Day, snow."),
    ("day", "fog"): tr_later("Day, fog."),
    ("dusk", "clear"): tr_later("Dusk, clear."),
    ("dusk", "rain"): tr_later("Dusk, rain."),
    ("dusk", "snow"): tr_later("Dusk, snow."),
    ("dusk", "fog"): tr_later("Dusk, fog."),
    ("night", "clear"): tr_later("Night, clear."),
    ("night", "rain"): tr_later("Night, rain."),
    ("night", "snow"): tr_later("Night, snow."),
    ("night", "fog"): tr_later("Night, fog."),
}


def input_sections(run: Recording, basis: Basis, units: Units) -> dict[str, Any]:
    """By their names in the template."""
    scenario, ground = run.scenario, ground_rows(run.scenario, units)
    return {
        "conditions": _conditions(scenario, units),
        "inputs": _road_users(run, basis, units),
        "more_vehicles": max(len(scenario.vehicles) - MOST_ROWS, 0),
        "ground": ground._replace(rows=ground.rows[:MOST_ROWS]),
        "more_ground": max(len(ground.rows) - MOST_ROWS, 0),
        "stiffnesses": _stiffnesses(scenario),
        # Chosen by how they are drawn, so that the list doesn't tell who is hit.
        "to_fill_in": [each.id for each in sorted(scenario.vehicles, key=_never_leaves)[:_MOST_BLANK_ROWS]],
    }


def givens(survey: Survey, units: Units) -> Table:
    rows = [(each.title, "; ".join(each.givens)) for each in workings(survey, units) if each.givens]
    return Table((tr("Sum"), tr("Figures to use")), rows)


def _conditions(scenario: Scenario, units: Units) -> str:
    on_asphalt = grip("asphalt", scenario.friction, scenario.weather)
    sentences = [
        tr(_SKIES[scenario.light, "fog" if scenario.visibility else scenario.weather]),
        tr("Grip on asphalt {grip:.2f}.").format(grip=on_asphalt),
    ]
    if scenario.sight < 1e4:
        sentences.append(tr("Visibility {distance}.").format(distance=units.length(scenario.sight, 0)))
    if scenario.wind.speed:
        sentences.append(tr("Wind {speed}.").format(speed=units.speed(scenario.wind.speed)))
    return " ".join(sentences)


def _road_users(run: Recording, basis: Basis, units: Units) -> Table:
    rows = [
        (
            vehicle.id,
            tr(vehicle.kind.title),
            units.mass(vehicle.figures.mass),
            _size(vehicle, units),
            _speed(run, index, basis, units),
            _habits(vehicle.driver) if vehicle.driver else "-",
        )
        for index, vehicle in enumerate(run.scenario.vehicles[:MOST_ROWS])
    ]
    speed = tr(_SPEED_HEADINGS[basis.speeds])
    return Table((tr("Who"), tr("What"), tr("Mass"), tr("Size"), speed, tr("Driver")), rows)


def _size(vehicle: Vehicle, units: Units) -> str:
    design = vehicle.figures.design
    return " \u00d7 ".join(map(units.length, (design.length, design.width, design.height)))


def _speed(run: Recording, index: int, basis: Basis, units: Units) -> str:
    vehicle = run.scenario.vehicles[index]
    if _never_leaves(vehicle):
        return tr("parked")
    if basis.speeds in ("given", "assumed"):
        return units.speed(cruising_speed(run, index))
    if basis.speeds == "fitted" and basis.solution and vehicle.id in basis.solution.impact_speeds:
        return speed_range(basis.solution.impact_speeds[vehicle.id], units)
    return tr("unknown")


def _never_leaves(vehicle: Vehicle) -> bool:
    keys = vehicle.keyframes
    return len({key.position for key in keys}) == 1 and not any(key.speed for key in keys)


def _habits(driver: Driver) -> str:
    if driver.inputs and driver.looks_away:
        words = tr("looks away from {start:g} to {end:g} s, driven by hand")
    elif driver.inputs:
        words = tr("driven by hand")
    elif driver.looks_away:
        words = tr("looks away from {start:g} to {end:g} s, reacts in {time:g} s, brakes at {braking:.2f} g")
    else:
        words = tr("reacts in {time:g} s, brakes at {braking:.2f} g")
    start, end = driver.looks_away or (0, 0)
    return words.format(start=start, end=end, time=driver.reaction_time, braking=driver.braking / GRAVITY)


def _stiffnesses(scenario: Scenario) -> Table:
    """What a sum from the depth of a dent needs."""
    rows = []
    for vehicle in scenario.vehicles[:MOST_ROWS]:
        if vehicle.evidence and vehicle.evidence.crush:
            laws = vehicle.figures.design.stiffness
            cells = (
                local_numbers(f"A = {law.a / 1000:,.0f} kN/m, B = {law.b / 1000:,.0f} kN/m\u00b2")
                for law in laws
            )
            rows.append((vehicle.id, *cells))
    return Table((tr("Who"), tr("Front"), tr("Side"), tr("Rear")), rows)

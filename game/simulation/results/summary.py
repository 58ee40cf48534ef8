"""The figures that a run is judged by."""

import cmath
import math
from typing import Any

from game.constants import GRAVITY
from game.physics.core.parts import NOBODY
from game.scenario.coupling import leader_of
from game.scenario.vehicles.outline import Outline
from game.simulation.cabin.ride import ride_in
from game.simulation.record.collisions import Collision, Party
from game.simulation.record.run_data import RunData
from game.simulation.results import accounts as readouts
from game.simulation.results.flights import longest_flight
from game.simulation.results.head_blows import head_blows
from game.simulation.results.impact_speed import impact_speed
from game.simulation.results.injury import NoCurve, Risk, occupant_risk, risk_in, squeezed
from game.simulation.results.mishaps import mishap_figures
from game.simulation.results.occupants import loose_figures, occupant_figures
from game.simulation.results.overworked import overworked
from game.simulation.results.reactions import distance_over, loses_control_at, reaction_of
from game.simulation.results.rollover import kind_of, quarter_turns, rollover_of
from game.simulation.results.run_over import run_over_by
from game.simulation.results.trailers import handling_of, jolt_through_hitch

_WORTH_TELLING = 0.25  # m/s
_ON_SPRINGS = 0.1  # s
_IMPACT_FIGURES = (
    "impact_speed",
    "delta_v",
    "yaw_rate_after",
    "max_crush",
    "permanent_crush",
    "crush_energy",
    "peak_g",
    "force_direction",
    "clock",
    "risk",
    "no_risk",
    "landing_speed",
)


def summarise(run: RunData) -> dict[str, Any]:
    entries, pinned = [], squeezed(run)
    firsts: dict[int, tuple[Party, dict]] = {}
    for collision in run.collisions:
        parties = [each for each in collision.parties if run.entities.moves[each.entity]]
        figures = [_impact_figures(run, collision, party, party.entity in pinned) for party in parties]
        for party, own in zip(parties, figures):
            firsts.setdefault(party.entity, (party, own))
        names = [run.entities.name[each] for each in collision.pair]
        entries.append(
            {
                "t": _tidy(collision.start),
                "between": names,
                "kind": kind_of(run, collision),
                "x": _tidy(collision.point.real),
                "y": _tidy(collision.point.imag),
                "z": _tidy(collision.z),
                "duration": _tidy(collision.end - collision.start),
                "broke": _broke(run, collision),
                "vehicles": dict(zip(names, figures)),
                "energy": _joules(readouts.collision_account(collision)),
            }
        )
    vehicles = {
        vehicle.id: _vehicle_figures(
            run, index, firsts.get(index) or firsts.get(run.thrown_from(index)), index in pinned
        )
        | {"rider": _rider(firsts.get(int(run.entities.rider[index])))}
        for index, vehicle in enumerate(run.scenario.vehicles)
    }
    accounts = [each["energy"] for each in vehicles.values() if each["energy"]]
    energy = _joules(readouts.crash_account(run, accounts)) if accounts else None
    return {"collisions": entries, "vehicles": vehicles, "energy": energy}


def _broke(run: RunData, collision: Collision) -> bool:
    """Whether it broke a post, or any panel of a rail or a fence."""
    entities = run.entities
    if collision.second.entity not in entities.obstacles:
        return False
    pieces = (entities.chain == entities.chain[collision.second.entity]) & (
        entities.broken_by == collision.first.entity
    )
    times = entities.broke_at[pieces]
    return bool(((collision.start - run.dt <= times) & (times <= collision.last_touch)).any())


def _impact_figures(run: RunData, collision: Collision, party: Party, is_pinned: bool) -> dict[str, Any]:
    values = (
        impact_speed(run, collision, party),
        party.delta_v,
        party.yaw_rate_after,
        party.crush,
        party.permanent_crush,
        party.crush_energy,
        party.hardest_push / GRAVITY,
        party.force_direction,
    )
    return (
        dict(zip(_IMPACT_FIGURES, (*map(_tidy, values), party.clock)))
        | _risk(risk_in(run, collision, party, is_pinned))
        | {"landing_speed": _landing_speed(run, collision)}
    )


def _risk(risk: Risk | NoCurve | None) -> dict[str, Any]:
    if not isinstance(risk, Risk):
        return {"risk": None, "no_risk": risk and risk.value}
    figures: dict[str, Any] = {}
    for outcome, source, estimate in (
        ("death", "source", risk.death),
        ("serious", "serious_source", risk.serious),
        ("moderate", "moderate_source", risk.moderate),
    ):
        figures[outcome] = estimate and _tidy(estimate.chance)
        figures[source] = estimate and estimate.source
    return {"risk": figures | {"age": risk.age}, "no_risk": None}


def _landing_speed(run: RunData, collision: Collision) -> float | None:
    """The fastest at which any part of it closes on the ground."""
    if kind_of(run, collision) == "impact":
        return None
    first, last = (round(each / run.dt) for each in (collision.start, collision.last_touch))
    touches = run.touches[slice(*run.touches.step.searchsorted([first - 1, last + 3]))]
    own = (touches.first == collision.first.entity) & (touches.second == run.entities.ground)
    fastest = max(collision.closing_speed, touches.closing_speed[own].max(initial=0))
    if own.any():  # its springs may have taken some of that first
        track, at = (
            run.mover_tracks[max(first - round(_ON_SPRINGS / run.dt), 0) : first + 1, collision.first.entity],
            own.argmax(),
        )
        closing = (track.velocity * touches.normal[at].conjugate()).real + track.vz * touches.normal_z[at]
        fastest = max(fastest, closing.max())
    return _tidy(fastest)


def _vehicle_figures(
    run: RunData, index: int, first: tuple[Party, dict] | None, is_pinned: bool
) -> dict[str, Any]:
    entities, thrown, energy = run.entities, run.thrown_from(index), None
    vehicle = run.scenario.vehicles[index]
    if first:
        accounts = [readouts.mover_account(run, index, first[0])] if first[0].entity == index else []
        if thrown != index:
            accounts.append(readouts.mover_account(run, thrown, None))
        energy = _joules(readouts.total(accounts))
    elif entities.hit_at[index] < math.inf:  # through its hitch
        energy = _joules(readouts.mover_account(run, index, None))
    return (first[1] if first else dict.fromkeys(_IMPACT_FIGURES)) | {
        "rest": _rest(run, index),
        "leaves": _time(entities.leaves_at[index]) if entities.leaves_at[index] < run.duration else None,
        "off_keys": _time(loses_control_at(run, index)),
        "events": mishap_figures(run, index),
        "past_grip": _past_grip(run, index),
        "drives_over": _drives_over(run, index),
        "hitch": _hitch(run, index),
        "jolt_through_hitch": None if (jolt := jolt_through_hitch(run, index)) is None else _tidy(jolt),
        "flight": _flight(run, index),
        "wheel_lift": _time(max(entities.lifted_at[index], 0)),
        "rollover": _time(entities.rolled_over_at[index]),
        "quarter_turns": quarter_turns(run, index),
        "overturn": _overturn(run, index),
        "roof_crush": _tidy(entities.roof[index].max()),
        "exposed": _exposed(run, index),
        "throw": _throw(run, thrown) if entities.on_foot[thrown] else None,
        "occupants": _occupants(run, index, is_pinned) if vehicle.occupants else [],
        "loose": loose_figures(ride_in(run, index)) if vehicle.loose else [],
        "energy": energy,
        "driver": _driver(run, index),
    }


def _rider(first: tuple[Party, dict] | None) -> dict[str, float] | None:
    return {name: first[1][name] for name in ("impact_speed", "delta_v", "peak_g")} if first else None


def _past_grip(run: RunData, vehicle: int) -> float | None:
    """A driver leaves such keys at once."""
    if run.scenario.vehicles[vehicle].driver:
        return None
    keys = run.raw.movers[vehicle]["keys"]
    stands_from = _tidy(max(run.moved_at[vehicle], 0)) if keys["followed"] and keys["overworked"] else None
    return next((_tidy(each.start * run.dt) for each in overworked(run, vehicle)), stands_from)


def _hitch(run: RunData, vehicle: int) -> dict[str, Any] | None:
    handling = handling_of(run, vehicle)
    if handling is None:
        return None
    return {
        "towed_by": run.entities.name[leader_of(run.scenario, vehicle)],
        "most_angle": _tidy(math.degrees(handling.most_angle)),
        **dict(zip(("jackknifes", "swings", "sways"), map(_time, handling[1:]))),
    }


def _flight(run: RunData, vehicle: int) -> dict[str, float] | None:
    flight = longest_flight(run, vehicle)
    return dict(zip(("t", "duration", "distance", "fall_speed"), map(_tidy, flight))) if flight else None


def _drives_over(run: RunData, vehicle: int) -> dict[str, Any] | None:
    past = run.raw.movers[vehicle]["past"]
    if past["climbed"] < _WORTH_TELLING:
        return None
    what = run.entities.name[past["climbed_over"]]
    return {"t": _tidy(past["climbed_at"]), "what": what, "jolt": _tidy(past["climbed"])}


def _exposed(run: RunData, vehicle: int) -> str | None:
    kind = run.scenario.vehicles[vehicle].kind
    if kind.walks:
        return "animal" if kind.is_animal else "pedestrian"
    return "rider" if run.entities.rider[vehicle] != NOBODY else None


def _occupants(run: RunData, vehicle: int, is_pinned: bool) -> list[dict[str, Any]]:
    occupants = run.scenario.vehicles[vehicle].occupants
    return [
        figures
        | {"child_seat": occupant.child_seat, "age": occupant.age}
        | _risk(occupant_risk(run, vehicle, occupant, is_pinned))
        for occupant, figures in zip(occupants, occupant_figures(ride_in(run, vehicle)))
    ]


def _driver(run: RunData, vehicle: int) -> dict[str, Any] | None:
    reaction = reaction_of(run, vehicle)
    if reaction is None:
        return None
    thinking, braking = (distance_over(run, vehicle, span) for span in (reaction.thinking, reaction.braking))
    return {
        "hazard": None if reaction.hazard == NOBODY else run.entities.name[reaction.hazard],
        "visible": _time(reaction.visible),
        "noticed": _time(reaction.noticed),
        "acts": _time(reaction.acts),
        "stops": _time(reaction.stops),
        "slides": _time(reaction.slides),
        "thinking_distance": thinking and _tidy(thinking),
        "braking_distance": braking and _tidy(braking),
    }


def _rest(run: RunData, mover: int) -> dict[str, float] | None:
    moved = float(run.entities.moved_at[mover])
    if moved > run.duration - run.dt / 2 or run.raw.movers[mover]["keys"]["absent"]:
        return None
    last = run.mover_tracks.one(-1, mover)
    return {
        "t": _tidy(max(run.entities.appears_at[mover], moved + run.dt)),
        "x": _tidy(last.position.real),
        "y": _tidy(last.position.imag),
        "heading": _tidy(math.degrees(last.heading)),
        "z": _tidy(last.z),
        "roll": _tidy(math.degrees(math.remainder(last.roll, math.tau))),
        "pitch": _tidy(math.degrees(last.pitch)),
    }


def _overturn(run: RunData, vehicle: int) -> dict[str, Any] | None:
    rollover = rollover_of(run, vehicle)
    if rollover is None:
        return None
    return {
        "t": _tidy(rollover.tripped_at),
        "speed": _tidy(rollover.speed),
        "distance": _tidy(rollover.distance),
        "ends_on": rollover.lies_on if _rest(run, vehicle) else None,
    }


def _throw(run: RunData, person: int) -> dict[str, Any] | None:
    body = run.raw.movers[person]
    balance = body["balance"]
    if balance["fell_at"] == math.inf:
        return None
    over = run_over_by(run, person)
    is_human = not run.scenario.vehicles[run.entities.owner[person]].kind.is_animal
    heights = run.mover_tracks.z[min(round(balance["fell_at"] / run.dt), run.last_step) :, person]
    return {
        "t": _tidy(balance["fell_at"]),
        "launch_speed": _tidy(balance["launch_speed"]),
        "distance": _tidy(abs(body["rigid"]["position"] - balance["origin"])),
        "rise": _tidy(heights.max() - heights[0]),
        "rest": _rest(run, person),
        "head": _head_strike(run, person) if is_human else None,
        "head_blow": _head_blow(run, person) if is_human else None,
        "run_over_by": None if over is None else run.entities.name[over],
    }


def _head_blow(run: RunData, person: int) -> dict[str, Any] | None:
    helmet = person in run.entities.riders and run.scenario.vehicles[run.entities.owner[person]].wears_helmet
    blow = max(head_blows(run, person), key=lambda each: each.peak_g(helmet), default=None)
    if blow is None:
        return None
    return {
        "on": blow.on,
        "obstacle": blow.obstacle,
        "helmet": helmet,
        "t": _tidy(blow.time),
        "speed": _tidy(blow.speed),
        "impact_speed": blow.impact_speed and _tidy(blow.impact_speed),
        "peak_g": None if blow.obstacle else _tidy(blow.peak_g(helmet)),
    }


def _head_strike(run: RunData, person: int) -> dict[str, float] | None:
    (strike,) = run.raw.dolls["strike"][run.raw.dolls["body"] == person]
    if strike["time"] == math.inf:
        return None
    vehicle, (x, _, z) = run.scenario.vehicles[strike["body"]], strike["point"].item()
    figures = vehicle.figures
    height = z + figures.whole.centre[2]
    is_frontal = any(
        other == strike["body"]
        and (own.change * cmath.rect(1, -run.pose(other, strike["time"]).heading)).real > 0.7 * own.delta_v
        for own, other in run.blows_on(person)
    )
    outline = Outline(figures.design, vehicle.kind.lines)
    around = (
        outline.wrap_around(x - figures.origin.real, height)
        if is_frontal and not vehicle.kind.saddle
        else height
    )
    speeds = {name: _tidy(strike[name]) for name in ("speed", "closing_speed")}
    return {"t": _tidy(strike["time"]), **speeds, "wrap_around": _tidy(around)}


def _time(time: float) -> float | None:
    return _tidy(time) if time < math.inf else None


def _joules(account: readouts.Account) -> readouts.Account:
    return {name: round(value, 2) + 0.0 for name, value in account.items()}


def _tidy(value: Any) -> float:
    """A plain float with no noise in its last digits and no negative zero."""
    return round(float(value), 5) + 0.0

"""Whether a driver could have avoided a crash: by paying attention, going slower or reacting sooner."""

import math
from collections.abc import Generator
from itertools import islice

import numpy as np

from game.analysis.background import Report, finished
from game.analysis.gaps import gap_at
from game.analysis.reconstruction.fit import impact_speed, is_before_impact, misses, pose_at_impact, score
from game.analysis.what_if.avoidance_answer import Avoidance
from game.analysis.what_if.counting import Counting
from game.analysis.what_if.danger import meets_only_ground, starts_in_danger
from game.analysis.what_if.decisions import ATTENTION, LOOKS, Values, WhatIf, slides_off
from game.analysis.what_if.limit_search import Scan
from game.errors import CrashlabError
from game.formats.wording.names import entity_name
from game.scenario.coupling import driven_in, trailer_of
from game.scenario.edits.parts import made
from game.scenario.fields import TOP_SPEED
from game.scenario.vehicles.driver import LONGEST_REACTION, Driver
from game.simulation.batch import Batch
from game.simulation.land import land_of
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.simulation.results.rollover import rolls_at
from game.simulation.results.sight import LinesOfSight
from game.simulation.settling import settled
from game.words import tr, tr_later

NOTHING_TO_AVOID = tr_later("There is no crash to avoid.")
POOR_FIT = 0.7
_MOST_DRIVERS = 6
_RUNS = 45  # about
_MOVING = 0.1  # m/s
_GLANCES = 0.05  # s; more than the time between a driver's looks
_MUCH_FASTER = 3.0  # times its speed, up to which a driver who avoids it is tried


def _caveats(run: Recording, vehicle: int) -> list[str]:
    fit, said = score(misses(run)), []
    if fit < POOR_FIT:
        said.append(tr("But this run fits the evidence only {fit:.0%}, so solve it first.").format(fit=fit))
    if _skidded_before(run, vehicle):
        said.append(tr("Its skid mark shows that it had been going faster, and braked."))
    return said


def _skidded_before(run: Recording, vehicle: int) -> bool:
    evidence = run.scenario.vehicles[vehicle].evidence
    skids = evidence.skids if evidence else ()
    return any(is_before_impact(each, pose_at_impact(run, vehicle)) for each in skids)


def _has_unknown_approach(what_if: WhatIf) -> bool:
    """Evidence gives the impact. A limit would only measure the run-up that happens to be drawn before it."""
    base, vehicle = what_if.base, what_if.vehicle
    if not base.scenario.has_evidence or base.hit_at[vehicle] == math.inf:
        return False
    return starts_in_danger(what_if.watched, vehicle) or _skidded_before(base, vehicle)


def could_avoid(run: Recording) -> list[int]:
    """The first few who were on the move when they were hit, and then those who stopped for a danger."""
    run = settled(run.scenario)
    order = np.argsort(run.hit_at[driven_in(run.scenario)], kind="stable").tolist()
    driven = (at for at in order if not run.scenario.vehicles[at].kind.walks and _has_a_part(run, at))
    return list(islice(driven, _MOST_DRIVERS))


def _has_a_part(run: Recording, vehicle: int) -> bool:
    reaction = reaction_of(run, vehicle)
    reacts = False
    if reaction and reaction.acts < run.hit_at[vehicle]:
        reacts = run.travelled(vehicle, reaction.noticed, reaction.acts + run.dt) > 0
    if (first := min(float(run.hit_at[vehicle]), rolls_at(run, vehicle))) < math.inf:
        was_driven = run.pose(vehicle, max(first - run.dt, 0.0)).speed > _MOVING  # and not only flung
        return reacts or (was_driven and impact_speed(run, vehicle) > _MOVING)
    driver = run.scenario.vehicles[vehicle].driver
    if not reacts or not driver or driver.inputs or slides_off(run, vehicle):
        return False
    return not Counting(run, [vehicle]).crashes(run)


def late_crash_note(run: Recording) -> str:
    """For one who has watched the run, and seen no crash."""
    if run.collisions or not (collisions := settled(run.scenario).collisions):
        return ""
    return tr("The scene ends at {duration:g} s, but a crash comes at {time:.1f} s.").format(
        duration=run.duration, time=collisions[0].start
    )


def avoidances(run: Recording, report: Report) -> list[Avoidance]:
    """For each who `could_avoid` it, on all cores."""
    shares = dict.fromkeys(could_avoid(run), 0.0)

    def answer(vehicle: int) -> Avoidance:
        def note(share: float) -> None:
            shares[vehicle] = share
            report(sum(shares.values()) / len(shares))

        return finished(avoidance(run, vehicle), note)

    with Batch() as batch:
        return batch.each(answer, list(shares))


def avoidance(run: Recording, vehicle: int) -> Generator[float, None, Avoidance]:
    work, done = _answer(run, vehicle), 0
    try:
        while True:
            next(work)
            done += 1
            yield min(done / _RUNS, 1.0)
    except StopIteration as end:
        return end.value


def _answer(run: Recording, vehicle: int) -> Generator[None, None, Avoidance]:
    own, base = run.scenario.vehicles[vehicle], settled(run.scenario)
    no_hazard = meets_only_ground(base, vehicle) and not (own.driver and own.driver.inputs)
    assumed = not no_hazard and (own.driver is None or bool(own.driver.inputs))
    what_if = WhatIf(base, vehicle, _usual_driver(base, vehicle) if assumed else None)
    if "speed" not in what_if.knobs:
        raise CrashlabError(tr("{name} never moves, so it can't avoid anything.").format(name=own.id))
    speed, fails = what_if.knobs["speed"].value, what_if.fails(what_if.run)
    crashes = min(float(base.hit_at[vehicle]), rolls_at(base, vehicle)) < math.inf
    unknown = _has_unknown_approach(what_if)
    enough = crashes and not fails and not unknown
    fails = fails and not unknown
    heeds = fails and not no_hazard  # whether attention could matter
    remedies = _remedies(what_if) if heeds else {}
    together = "attention" in remedies
    scans = dict.fromkeys(("speed", "reaction"), Scan(np.empty(0), []))
    if not unknown:
        fastest = speed if fails else min(_MUCH_FASTER * speed, TOP_SPEED)
        scans["speed"] = yield from what_if.scan("speed", {}, fastest, whole=False)
    if not unknown and not no_hazard:
        scans["reaction"] = yield from _reaction_scan(what_if, {})
    without_phone = None
    attentive: Values = {}
    with_attention = None
    if heeds and not remedies and scans["reaction"].limit is None:
        attentive = _attention_for_a_quick_reaction(what_if)
    if attentive:
        with_attention = (yield from _reaction_scan(what_if, attentive)).limit
    if heeds and not remedies:
        without_phone = yield from _speed_without_phone(what_if, scans["speed"].limit)
    escapes = ({"watching": what_if.run} if enough else {}) | remedies
    for name, scan in scans.items():
        if scan.limit is not None:
            escapes[name] = what_if.outcome({name: scan.limit})
    if with_attention is not None:
        escapes["attentive_reaction"] = what_if.outcome({**attentive, "reaction": with_attention})
    look = LOOKS[round(attentive["looks"])] if "looks" in attentive else None
    if "looks" in remedies:
        look = LOOKS[_narrowest_look(what_if, {})]
    danger = _danger_of(base, vehicle)
    other = _names(base, danger)
    behind = [
        _names(each, met)
        for each in escapes.values()
        for _, met in each.blows_on(vehicle)
        if each.entities.moves[met] and met != trailer_of(each.scenario, vehicle)
    ][:1]
    caveats = _caveats(base, vehicle)
    if not enough and scans["speed"].limit is not None and what_if.keeps_pace_with(danger):
        both = tr("The highest speed is for both: {other} keeps pace with {name}.")
        caveats.insert(0, both.format(other=other[1], name=own.id))
    must_act_by, time_to_act = _last_moment(what_if, escapes.get("reaction"))
    return Avoidance(
        id=own.id,
        speed=speed,
        reaction_time=what_if.knobs["reaction"].value if "reaction" in what_if.knobs else None,
        highest_speed=scans["speed"].limit,
        latest_reaction=scans["reaction"].limit,
        must_act_by=must_act_by,
        time_to_act=time_to_act,
        assumed_driver=assumed,
        watching_is_enough=enough,
        caveats=caveats,
        crashes=crashes,
        other=other[0],
        lowest_speed=scans["speed"].far_limit,
        causes=list(_needed(what_if, {})) if together else list(remedies),
        causes_together=together,
        look=look,
        seen_late_because=list(attentive),
        reaction_with_attention=with_attention,
        any_reaction_avoids=_never_crashes(scans["reaction"]),
        speed_without_phone=without_phone,
        only_timing=[name for name, each in escapes.items() if what_if.is_only_timing(each)],
        hit_from_behind=behind[0][0] if behind else None,
        hit_standing=fails and scans["speed"].limit is None and _is_hit_standing(what_if),
        approach_unknown=unknown,
        no_hazard=no_hazard,
        hidden_until=_hidden_until(what_if.run, vehicle),
        shown_names=dict([other, *behind]),
    )


def _last_moment(what_if: WhatIf, at_limit: Recording | None) -> tuple[float | None, float | None]:
    """When the slowest driver who avoids it acts, and how long that is after its own driver notices."""
    own = reaction_of(what_if.run, what_if.vehicle)
    slowest = None if at_limit is None else reaction_of(at_limit, what_if.vehicle)
    if own is None or slowest is None or not own.noticed <= slowest.acts < math.inf:
        return None, None
    return slowest.acts, slowest.acts - own.noticed


def _hidden_until(run: Recording, vehicle: int) -> float | None:
    """The gap at which its hazard comes out from behind the ground, if it does."""
    reaction = reaction_of(run, vehicle)
    if not reaction or not _GLANCES < reaction.visible < math.inf or land_of(run.scenario).is_flat:
        return None
    lines = LinesOfSight(run)
    lines.move_to(reaction.visible - _GLANCES)
    if not lines.is_behind_ground(vehicle, reaction.hazard):
        return None
    return gap_at(run, vehicle, reaction.hazard, reaction.visible)


def _names(run: Recording, entity: int) -> tuple[str, str]:
    """As the JSON has it, and as the user reads it."""
    return run.entities.name[entity], entity_name(run, entity)


def _danger_of(run: Recording, vehicle: int) -> int:
    """What it hits first, or else what its driver stops for."""
    if meets_only_ground(run, vehicle):
        return run.entities.ground
    reaction, blows, trailer = (
        reaction_of(run, vehicle),
        run.blows_on(vehicle),
        trailer_of(run.scenario, vehicle),
    )
    if not blows and trailer is not None:
        blows = run.blows_on(trailer)
    if blows and blows[0][1] != run.entities.ground:
        return blows[0][1]
    return reaction.hazard if reaction and reaction.hazard >= 0 else vehicle


def _usual_driver(run: Recording, vehicle: int) -> Driver:
    pose = pose_at_impact(run, vehicle)
    reverses = (pose.velocity / pose.direction).real < 0
    return made(Driver, looks="all_round") if reverses else made(Driver)


def _lapses(what_if: WhatIf) -> dict[str, float]:
    """The knobs on which the driver falls short of full attention, each with the value that puts it right."""
    knobs = what_if.knobs
    best = {
        name: knobs[name].low if name == "phone" else knobs[name].high for name in ATTENTION if name in knobs
    }
    return {name: value for name, value in best.items() if value != knobs[name].value}


def _remedies(what_if: WhatIf) -> dict[str, Recording]:
    """Each lapse without which there is no crash, and that run; or else "attention", if it takes several."""
    lapses = _lapses(what_if)
    runs = {name: what_if.outcome({name: value}) for name, value in lapses.items()}
    if len(lapses) > 1 and all(map(what_if.fails, runs.values())):
        runs = {"attention": what_if.outcome(lapses)}
    return {name: run for name, run in runs.items() if not what_if.fails(run)}


def _speed_without_phone(what_if: WhatIf, with_phone: float | None) -> Generator[None, None, float | None]:
    """None unless putting it away raises the highest safe speed."""
    if not what_if.knobs["phone"].value:
        return None
    limit = (yield from what_if.scan("speed", {"phone": 0.0}, what_if.knobs["speed"].value, False)).limit
    return limit if limit is not None and limit > (with_phone or 0.0) + _MOVING else None


def _reaction_scan(what_if: WhatIf, values: Values) -> Generator[None, None, Scan]:
    """The usual reaction times first, since they deserve the finer steps."""
    scan = yield from what_if.scan("reaction", values, whole=False)
    if scan.limit is None and scan.crashes[-1] is False and scan.values[-1] < LONGEST_REACTION:
        scan = yield from what_if.scan("reaction", values, LONGEST_REACTION, whole=False)
    return scan


def _never_crashes(scan: Scan) -> bool:
    return set(scan.crashes) == {False}


def _attention_for_a_quick_reaction(what_if: WhatIf) -> Values:
    """The least that must be put right for an instant reaction to help. Nothing, if that never does."""
    instant, lapses = {"reaction": 0.0}, _lapses(what_if)
    if not lapses or what_if.crashes(lapses | instant) is not False:
        return {}
    needed = _needed(what_if, instant)
    if "looks" in needed:
        needed["looks"] = _narrowest_look(what_if, needed | instant)
    return needed


def _narrowest_look(what_if: WhatIf, values: Values) -> int:
    wider = range(round(what_if.knobs["looks"].value) + 1, len(LOOKS))
    return next(each for each in wider if what_if.crashes({**values, "looks": each}) is False)


def _needed(what_if: WhatIf, values: Values) -> dict[str, float]:
    """Of lapses that must be put right together, those that matter."""
    lapses = _lapses(what_if)
    for name in list(lapses):
        fewer = {each: value for each, value in lapses.items() if each != name}
        if what_if.crashes({**values, **fewer}) is False:
            lapses = fewer
    return lapses


def _is_hit_standing(what_if: WhatIf) -> bool:
    try:
        run = what_if.outcome({"speed": what_if.knobs["speed"].low})
    except CrashlabError:
        return False
    return bool(run.hit_at[what_if.vehicle] < math.inf and impact_speed(run, what_if.vehicle) < _MOVING)

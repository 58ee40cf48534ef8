"""Every sum that the evidence allows, in the order in which each needs the others."""

from game.analysis.reconstruction.by_hand.crush import crush_energy
from game.analysis.reconstruction.by_hand.momentum import Leaver, leavers, momentum
from game.analysis.reconstruction.by_hand.skids import skid_before, skid_to_stop
from game.analysis.reconstruction.by_hand.throw import throw_of
from game.analysis.reconstruction.by_hand.working import Working
from game.analysis.reconstruction.site_survey import Survey
from game.formats.wording.units import Units


def workings(survey: Survey, units: Units) -> list[Working]:
    found, leaving, impact_speeds = list[Working](), list[list[Leaver]](), dict[int, float]()
    for arrival in survey.arrivals:
        throws = list(throw_of(survey, arrival, units))
        if arrival.evidence.rest and not arrival.vehicle.kind.on_foot:
            found.append(run_out := skid_to_stop(survey, arrival, units))
            leaving.append(leavers(arrival, run_out, throws))
            if arrival.rolled_over and run_out.speeds and not survey.is_hit(arrival):
                impact_speeds[arrival.number] = run_out.speeds[0]  # nothing took any of it
        found += [*throws, *crush_energy(survey, arrival, units)]
    if len(leaving) == len(survey.arrivals) == 2 and all(leaving) and not impact_speeds:
        found.append(momentum(survey.arrivals, [*leaving[0], *leaving[1]], units))
        impact_speeds = dict(zip((each.number for each in survey.arrivals), found[-1].speeds))
    for arrival in (each for each in survey.arrivals if each.skids_before):
        found.append(skid_before(survey, arrival, impact_speeds.get(arrival.number), units))
    return found

"""Someone's estimated risk of injury, or why they have none."""

from collections.abc import Iterable
from typing import Any

from game.formats.wording.names import entity_name
from game.formats.wording.units import chance
from game.simulation.record.run_data import RunData
from game.simulation.results.injury import NoCurve, risk_in, squeezed
from game.words import tr, tr_later

_REASONS = {
    NoCurve.CHILD: tr_later("{name}: no curve fits a child."),
    NoCurve.RIDER: tr_later("{name}: no curve fits a rider, unless they meet a car's front squarely."),
    NoCurve.STANDING_RIDER: tr_later("{name}: no curve fits somebody who stands on an e-scooter."),
    NoCurve.ANIMAL: tr_later("{name} is an animal, and the curves of risk are for people."),
    NoCurve.ON_RAILS: tr_later("{name}: no curve fits the people in a train or a tram."),
    NoCurve.NOT_A_CAR: tr_later("{name}: no curve fits a vehicle that is not a car."),
    NoCurve.ROLLS_OVER: tr_later("{name}: no curve fits a car that rolls over."),
    NoCurve.LANDS: tr_later("{name}: no curve fits a car that lands on something."),
    NoCurve.ROOF_CRUSHED: tr_later("{name}: no curve fits a vehicle whose roof is crushed."),
    NoCurve.CRUSHED: tr_later("{name}: no curve fits a car that is crushed between two things."),
    NoCurve.PINNED: tr_later("{name} is crushed between two things. That is grave, and no curve fits it."),
    NoCurve.DRAWN_OUT: tr_later("{name}: no curve fits so long and gentle a stop, which does far less harm."),
    NoCurve.ALREADY_DOWN: tr_later("{name}: no curve fits a person who is already down."),
    NoCurve.NOT_HIT_BY_A_CAR: tr_later("{name}: no curve fits a person who is hit by anything but a car."),
    NoCurve.NOT_DRIVEN_AT: tr_later("{name}: no curve fits a person who meets a standing or reversing car."),
    NoCurve.BRUSHED: tr_later("{name}: no curve fits a person who is only brushed, or not hit by the front."),
    NoCurve.TOO_FAST: tr_later("{name}: this crash is harder than any that the curves of risk cover."),
}
RISK_LABELS = {"serious": tr_later("Serious injury*"), "death": tr_later("Risk of death*")}


def risk_cells(figures: dict[str, Any]) -> dict[str, str]:
    """By the keys of `RISK_LABELS`."""
    risk: dict[str, Any] = figures["risk"] or dict.fromkeys(RISK_LABELS)
    return {key: tr("no estimate") if risk[key] is None else chance(risk[key]) for key in RISK_LABELS}


def _sources(risks: Iterable[dict[str, Any]]) -> str:
    sources = (each[key] for each in risks for key in ("serious_source", "source"))
    return "; ".join(dict.fromkeys(filter(None, sources)))


def source_notes(parties: Iterable[dict[str, Any]]) -> list[str]:
    """One sentence, or none if nobody has an estimate."""
    sources = _sources(each["risk"] for each in parties if each["risk"])
    return [tr("An estimate, from {source}.").format(source=sources)] if sources else []


def risk_sentence(name: str, risk: dict[str, Any]) -> str:
    if risk["death"] is None:
        note = tr("Estimated risk for {name}, at age {age:.0f}: serious injury {serious} ({source}).")
    elif risk["age"] is None:
        note = tr("Estimated risk for {name}: serious injury {serious}, death {death} ({source}).")
    else:
        note = tr(
            "Estimated risk for {name}: serious injury {serious} at age {age:.0f}, "
            "death {death} over all ages ({source})."
        )
    return note.format(name=name, age=risk["age"], source=_sources([risk]), **risk_cells({"risk": risk}))


def no_estimate_note(name: str, reason: str) -> str:
    return tr(_REASONS[NoCurve(reason)]).format(name=name)


def no_estimate_notes(run: RunData) -> list[list[str]]:
    """For each collision, a sentence for each party that has none."""
    pinned, notes = squeezed(run), []
    for collision in run.collisions:
        own = []
        for party in collision.parties:
            if run.entities.moves[party.entity]:
                risk = risk_in(run, collision, party, party.entity in pinned)
                if isinstance(risk, NoCurve):
                    own.append(no_estimate_note(entity_name(run, party.entity), risk))
        notes.append(own)
    return notes

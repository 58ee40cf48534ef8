"""What happened to each occupant, each loose thing and the head of each thrown person."""

from typing import Any, NamedTuple

from game.constants import GRAVITY
from game.formats.wording.names import obstacle_name, person_of
from game.formats.wording.risk_text import no_estimate_note
from game.formats.wording.units import Units, chance
from game.scenario.vehicles.occupants import SEATS
from game.simulation.cabin.jolts import ROUGH
from game.simulation.results.head_blows import HELMET_LIMIT, HELMET_TESTED_AT
from game.simulation.results.occupants import BLOW
from game.words import local_numbers, tr, tr_later


class Gauge(NamedTuple):
    limit: float
    far_over: float  # past which a doll's figure means little
    unit: str = ""

    def reading(self, value: float) -> str:
        return tr("far over the limit") if value > self.far_over else self.shown(value)

    def shown(self, value: float) -> str:
        return local_numbers(f"{float(f'{value:.2g}'):,.0f}{self.unit}")

    def beside_limit(self, value: float) -> str:
        if value > self.far_over:
            words = tr("far over the limit of {limit}")
        else:
            words = tr("{value} (limit {limit})")
        return words.format(value=self.shown(value), limit=self.shown(self.limit))


CHEST, HIC = Gauge(60, 150, " g"), Gauge(700, 3000)  # the limits of FMVSS 208
HEAD = Gauge(HELMET_LIMIT, 750, " g")
# Of a limit. Below it a belt's own pull reads as much as a knock does, so lower need not be safer.
_TOO_LOW_TO_RANK = 0.5
_BENT_BACK = 40.0  # degrees; less is within what a neck does by itself
_SQUEEZED = 4000.0  # N; a belt or a bag alone presses a chest into its seat with less
_LOADED = 1000.0  # N, which is told of somebody whom a loose thing hits, or whose seat it does
_THINGS = {
    "airbag": tr_later("the airbag"),
    "child_seat": tr_later("the child seat"),
    "console": tr_later("the centre console"),
    "curtain": tr_later("the curtain airbag"),
    "dashboard": tr_later("the dashboard"),
    "door": tr_later("the door"),
    "floor": tr_later("the floor"),
    "head_restraint": tr_later("a head restraint"),
    "loose_thing": tr_later("a loose thing"),
    "next_seat": tr_later("the seat beside them"),
    "occupant": tr_later("a person"),
    "own_seat": tr_later("the back of their own seat"),
    "pillar": tr_later("the door pillar"),
    "rear_window": tr_later("the rear window"),
    "roof": tr_later("the roof"),
    "seat": tr_later("a seat"),
    "seat_back": tr_later("the back of a seat"),
    "shelf": tr_later("the parcel shelf"),
    "wheel": tr_later("the steering wheel"),
    "window": tr_later("a side window"),
    "windscreen": tr_later("the windscreen"),
}
_STRIKES = {
    "head_strike": tr_later("Their head hits {thing} at {speed}."),
    "chest_strike": tr_later("Their chest hits {thing} at {speed}."),
}
_STRUCK_OUTSIDE = {
    "head_strike": tr_later("Once they are out, the vehicle hits their head at {speed}."),
    "chest_strike": tr_later("Once they are out, the vehicle hits their chest at {speed}."),
}
_THEIRS = {
    "head_strike": tr_later("the head of {person}"),
    "chest_strike": tr_later("the chest of {person}"),
    "head_restraint": tr_later("the head restraint of {person}"),
    "seat_back": tr_later("the back of the seat of {person}"),
}
_LOADS = {
    "occupant": tr_later("A loose thing of {mass} hits them at {speed}."),
    "head_restraint": tr_later("A loose thing of {mass} hits their head restraint at {speed}."),
    "seat_back": tr_later("A loose thing of {mass} hits the back of their seat at {speed}."),
}
_LOOSE = {
    "parcel_shelf": tr_later("It flies off the parcel shelf and hits {thing} at {speed}."),
    "dashboard": tr_later("It flies off the dashboard and hits {thing} at {speed}."),
}
_AIRBAGS = {  # by whether the front one fires, and the curtains
    (True, False): tr_later("Their front airbag fires."),
    (False, True): tr_later("The side curtain airbags fire."),
    (True, True): tr_later("Their front airbag and the side curtains fire."),
}
_BLOWS = {
    "vehicle": tr_later("Their head hits a vehicle at {speed}."),
    "ground": tr_later("Their head hits the ground at {speed}."),
}


class Story(NamedTuple):
    who: str
    events: str
    estimates: str = ""
    risk: str = ""
    gravity: float = 0.0  # the greatest share of a limit

    @property
    def brief(self) -> str:
        return tr("{who}: {story}").format(who=self.who, story=f"{self.events} {self.estimates}".strip())

    @property
    def whole(self) -> str:
        return f"{self.brief} {self.risk}".strip()


def stories(summary: dict[str, Any], units: Units) -> list[Story]:
    found = []
    for name, own in summary["vehicles"].items():
        if is_shaken(own):
            found += [occupant_story(name, each, units, own) for each in own["occupants"]]
            found += [
                _loose_story(name, index, own, units)
                for index, each in enumerate(own["loose"])
                if each["strike"]
            ]
        if own["throw"] and own["exposed"] != "animal":
            found.append(thrown_story(name, own, units))
    return found


def is_shaken(own: dict[str, Any]) -> bool:
    """Whether a vehicle crashed, so that there is something to tell of those inside."""
    return own["impact_speed"] is not None or own["overturn"] is not None


def occupant_title(seat: str, size: str, on_lap: bool) -> str:
    if on_lap:
        return tr("the child on the lap of {person}").format(person=tr(SEATS[seat]))  # type: ignore[index]
    words = {"adult": "{person}", "small": tr("{person}, a small adult"), "child": tr("{person}, a child")}
    return words[size].format(person=tr(SEATS[seat]))  # type: ignore[index]


def occupant_story(
    vehicle: str, own: dict[str, Any], units: Units, inside: dict[str, Any] | None = None
) -> Story:
    """`inside` is their vehicle's figures, which tell who and what else is in it."""
    who = tr("In {vehicle}, {person}").format(vehicle=vehicle, person=_title(own))
    events = [_restraint(own)]
    if own["chest_g"] is None:
        return Story(who, " ".join([*events, tr("They are hardly jolted.")]))
    if own["airbag"] is not None:
        events.append(tr(_AIRBAGS[own["front_airbag"] is not None, own["curtain"] is not None]))
    struck = sorted((each for each in _STRIKES if own[each]), key=lambda each: own[each]["t"])
    outside = [part for part in struck if own["ejected"] and own[part]["t"] > own["ejected_at"]]
    events += [_strike(_STRIKES[part], own[part], inside, units) for part in struck if part not in outside]
    loads = _loads_on(own, inside, units) if inside else []
    events += loads
    if own["chest_squeeze"] > (_LOADED if loads else _SQUEEZED):
        sentence = tr("Their chest is squeezed from both sides, as if under {weight}.")
        events.append(sentence.format(weight=as_a_weight(own["chest_squeeze"], units)))
    if own["neck_bend"] > _BENT_BACK:
        events.append(tr("Their neck is bent back by about {angle:.0f}°.").format(angle=own["neck_bend"]))
    if own["ejected"]:
        events += _thrown_out(own["landing"], units)
        events += [
            tr(_STRUCK_OUTSIDE[part]).format(speed=units.speed(own[part]["closing_speed"]))
            for part in outside
        ]
    if len(events) == 1:
        events.append(tr("Their head and chest hit nothing hard."))
    estimates = tr("Estimates: chest {chest}, head injury criterion {hic}.").format(
        chest=CHEST.beside_limit(own["chest_g"]), hic=HIC.beside_limit(own["hic15"])
    )
    gravity = max(own["chest_g"] / CHEST.limit, own["hic15"] / HIC.limit)
    return Story(who, " ".join(events), estimates, _occupant_risk(own), gravity)


def as_a_weight(force: float, units: Units) -> str:
    return units.mass(float(f"{force / GRAVITY:.2g}"))


def _thrown_out(landing: dict[str, float] | None, units: Units) -> list[str]:
    if not landing:
        return [tr("They are thrown out.")]
    events = [tr("They are thrown out, and land at {speed}.").format(speed=units.speed(landing["speed"]))]
    if landing["head_speed"] > BLOW:
        events.append(tr(_BLOWS["ground"]).format(speed=units.speed(landing["head_speed"])))
    return events


def _restraint(own: dict[str, Any]) -> str:
    if own["child_seat"]:
        return tr("Strapped into a child seat.") if own["belt"] else tr("In a child seat, not strapped in.")
    return tr("Belted.") if own["belt"] else tr("No belt.")


def _occupant_risk(own: dict[str, Any]) -> str:
    if not (risk := own["risk"]):
        return no_estimate_note(tr("Risk"), own["no_risk"]) if own["no_risk"] else ""
    words = tr("Estimated risk of moderate injury or worse: {chance} ({source}).").format(
        chance=chance(risk["moderate"]), source=risk["moderate_source"]
    )
    if own["age"] is None:
        return words
    return " ".join([words, tr("That is over all ages: no curve for someone in a car uses their age.")])


def _strike(sentence: str, strike: dict[str, Any], inside: dict[str, Any] | None, units: Units) -> str:
    thing = tr(_THINGS[strike["what"]])
    if inside and strike["what"] == "occupant":
        thing = _thing_hit(strike, inside["occupants"])
    return tr(sentence).format(thing=thing, speed=units.speed(strike["closing_speed"]))


def _title(person: dict[str, Any]) -> str:
    return occupant_title(person["seat"], person["size"], person["on_lap"])


def _thing_hit(strike: dict[str, Any], occupants: list[dict[str, Any]]) -> str:
    if strike["occupant"] is None:
        return tr(_THINGS[strike["what"]])
    title = _title(occupants[strike["occupant"]])
    return title if strike["what"] == "occupant" else tr(_THEIRS[strike["what"]]).format(person=title)


def _loose_mass(own: dict[str, Any], units: Units) -> str:
    return local_numbers(f"{own['mass'] * units.per_kilogram:.3g} {units.mass_unit}")


def _loads_on(own: dict[str, Any], inside: dict[str, Any], units: Units) -> list[str]:
    """The loose things whose hardest blow is on this occupant, or on their seat."""
    return [
        tr(_LOADS[strike["what"]]).format(
            mass=_loose_mass(each, units), speed=units.speed(strike["closing_speed"])
        )
        for each in inside["loose"]
        if (strike := each["strike"]) and strike["occupant"] is not None
        if inside["occupants"][strike["occupant"]] is own
        if not any(own[part] and _is_one_blow(own[part], strike) for part in _STRIKES)
    ]


def _is_one_blow(one: dict[str, Any], other: dict[str, Any]) -> bool:
    return one["closing_speed"] == other["closing_speed"]


def _loose_story(vehicle: str, index: int, inside: dict[str, Any], units: Units) -> Story:
    """Its hardest blow, its hardest on a head, and any that an occupant's own story tells of."""
    own, occupants = inside["loose"][index], inside["occupants"]
    who = tr("In {vehicle}, a loose thing of {mass}").format(vehicle=vehicle, mass=_loose_mass(own, units))
    known = [
        (strike, tr(_THEIRS[part]).format(person=_title(person)))
        for person in occupants
        for part in _STRIKES
        if (strike := person[part]) and strike["loose"] == index
    ]
    if head := own["on_a_head"]:
        known.append((head, tr(_THEIRS["head_strike"]).format(person=_title(occupants[head["occupant"]]))))
    known.append((own["strike"], _thing_hit(own["strike"], occupants)))
    blows: list[tuple[dict[str, Any], str]] = []
    for strike, thing in known:
        if not any(_is_one_blow(strike, each) for each, _ in blows):
            blows.append((strike, thing))
    events = (
        (tr("It then hits {thing} at {speed}.") if number else tr(_LOOSE[own["place"]])).format(
            thing=thing, speed=units.speed(strike["closing_speed"])
        )
        for number, (strike, thing) in enumerate(sorted(blows, key=lambda each: each[0]["t"]))
    )
    return Story(who, " ".join(events))


def unthrown_notes(summary: dict[str, Any]) -> list[str]:
    """For each vehicle in which somebody or something is loose, and which is never jolted."""
    words = tr(
        "Nothing is thrown in {vehicle}: below a jolt of {least:.1f} g, "
        "people are taken to brace and loose things to stay put."
    )
    return [
        words.format(vehicle=name, least=ROUGH / GRAVITY)
        for name, own in summary["vehicles"].items()
        if not is_shaken(own) and (own["loose"] or not all(each["belt"] for each in own["occupants"]))
        if all(each["chest_g"] is None for each in own["occupants"])
        if not any(each["jolted"] for each in own["loose"])
    ]


def thrown_story(name: str, own: dict[str, Any], units: Units) -> Story:
    """Of a vehicle that has a `throw`."""
    story = _head_story(name, own, units)
    if (vehicle := own["throw"]["run_over_by"]) is None:
        return story
    events = tr("They are run over by {vehicle}, which no estimate allows for.").format(vehicle=vehicle)
    return story._replace(events=f"{story.events} {events}", gravity=max(story.gravity, 1.0))


def _head_story(name: str, own: dict[str, Any], units: Units) -> Story:
    blow, first = own["throw"]["head_blow"], own["throw"]["head"]
    was_riding, events = own["exposed"] == "rider", []
    who = person_of(name, own)
    if not blow and own["throw"]["rest"]:
        return Story(who, tr("Their head takes no hard blow from the ground or from another vehicle."))
    if not blow:
        return Story(who, tr("Their head has taken no hard blow yet."))
    if was_riding:
        events.append(tr("With a helmet.") if blow["helmet"] else tr("No helmet."))
    if blow["obstacle"]:
        events.append(_obstacle_sentence(blow, units))
        estimates = tr("There is no estimate for the head in such a blow, which may be grave.")
        return Story(who, " ".join(events), estimates, gravity=blow["speed"] / HELMET_TESTED_AT)
    hits_both = first and blow["on"] == "ground" and first["t"] < blow["t"] and first["closing_speed"] > 0
    if hits_both:
        sentence = tr("Their head hits a vehicle at {first}, and then the ground at {speed}.")
        on_vehicle, on_ground = units.speed(first["closing_speed"]), units.speed(blow["speed"])
        events.append(sentence.format(first=on_vehicle, speed=on_ground))
    else:
        events.append(tr(_BLOWS[blow["on"]]).format(speed=units.speed(blow["speed"])))
    if blow["helmet"] and blow["on"] == "ground" and blow["speed"] > HELMET_TESTED_AT:
        events.append(tr("That is faster than a cycle helmet is tested for."))
    words = tr("Estimate for the ground: head {peak}.") if hits_both else tr("Estimate: head {peak}.")
    estimates = words.format(peak=HEAD.beside_limit(blow["peak_g"]))
    if blow["peak_g"] <= HEAD.limit:
        estimates = " ".join([estimates, tr("That can injure even below the limit.")])
    return Story(who, " ".join(events), estimates, gravity=blow["peak_g"] / HEAD.limit)


def _obstacle_sentence(blow: dict[str, Any], units: Units) -> str:
    if blow["obstacle"] == "ground":
        return tr("They hit the ground at {speed}.").format(speed=units.speed(blow["speed"]))
    return tr("They hit the {obstacle} at {speed}, with a delta-V of {change}.").format(
        obstacle=obstacle_name(blow["obstacle"]),
        speed=units.speed(blow["impact_speed"]),
        change=units.speed(blow["speed"]),
    )


def occupant_changes(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    if before["chest_g"] is None or after["chest_g"] is None:
        return []
    changes = [
        _gauge_change(tr("Chest"), CHEST, before["chest_g"], after["chest_g"]),
        _gauge_change(tr("Head injury criterion"), HIC, before["hic15"], after["hic15"]),
    ]
    if before["risk"] and after["risk"]:
        risks = (chance(each["risk"]["moderate"]) for each in (before, after))
        changes.append(_change(tr("Risk of moderate injury"), *risks))
    if before["ejected"] and not after["ejected"]:
        changes.append(tr("They are no longer thrown out."))
    return changes


def _gauge_change(what: str, gauge: Gauge, before: float, after: float) -> str:
    if max(before, after) < _TOO_LOW_TO_RANK * gauge.limit:
        return tr("{what}: well below the limit either way.").format(what=what)
    return _change(what, gauge.reading(before), gauge.reading(after))


def head_changes(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    peaks = (each["peak_g"] for each in (before, after))
    return [
        _change(tr("Head"), *(tr("no estimate") if each is None else HEAD.reading(each) for each in peaks))
    ]


def _change(what: str, before: str, after: str) -> str:
    words = tr("{what}: still {after}.") if before == after else tr("{what}: was {before}, now {after}.")
    return words.format(what=what, before=before, after=after)

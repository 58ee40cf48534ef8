"""Where a keyframed vehicle goes and which way it faces, leaving aside when."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.scenario.curves import Cubic, join, wrapped
from game.scenario.vehicle import Keyframe

SAME_PLACE = 1e-3  # m
_REVERSAL_ON_THE_MOVE, _REVERSAL_FROM_A_STOP = math.radians(135), math.radians(100)
_SIDEWAYS = math.pi / 2 + 1e-6
_CORNER = math.radians(50)  # a lone turn that is sharper is a corner, and not part of a long bend
_INFLECTION_WEIGHT = 1e4


class Leg(NamedTuple):
    """From one key to the next. Heading = `heading` + the curve's angle to its chord + part of `spin`."""

    curve: Cubic
    chord: complex
    heading: float
    spin: float
    leaves_reversing: bool
    arrives_reversing: bool

    @property
    def last_heading(self) -> float:
        return (
            self.heading + self.spin + (cmath.phase(self.curve.tangent(1) / self.chord) if self.chord else 0)
        )


def shape_legs(keys: Sequence[Keyframe]) -> tuple[float, list[Leg]]:
    """The heading at the first key, and a leg for each pair of keys."""
    headings = [None if key.heading is None else math.radians(key.heading) for key in keys]
    moves = [index for index, (a, b) in enumerate(pairwise(keys)) if not _same_place(a, b)]
    _share_while_standing(keys, headings)
    if moves:
        _fill_from_travel(keys, moves, headings)
        _share_while_standing(keys, headings)
    first = heading = headings[0] or 0.0
    legs = []
    for (a, b), target in zip(pairwise(keys), headings[1:]):
        legs.append(_leg(a, b, heading, heading if target is None else target))
        heading = legs[-1].last_heading
    return first, legs


def _same_place(a: Keyframe, b: Keyframe) -> bool:
    return abs(b.position - a.position) < SAME_PLACE


def _share_while_standing(keys: Sequence[Keyframe], headings: list[float | None]) -> None:
    """A standing car keeps its heading."""
    forwards = list(pairwise(range(len(keys))))
    for known, unknown in forwards + [(b, a) for a, b in reversed(forwards)]:
        if headings[unknown] is None and _same_place(keys[known], keys[unknown]):
            headings[unknown] = headings[known]


def _facings(keys: Sequence[Keyframe], moves: list[int], headings: list[float | None]) -> list[float]:
    """The direction of each move, turned round where the car makes it in reverse."""
    facings: list[float] = []
    for place, index in enumerate(moves):
        a, b = keys[index], keys[index + 1]
        travel = cmath.phase(b.position - a.position)
        given = headings[index] if headings[index] is not None or facings else headings[index + 1]
        if given is not None:
            reversing = abs(wrapped(travel - given)) > _SIDEWAYS
        elif speed := a.speed or b.speed:
            reversing = speed < 0 or _doubles_back(facings, travel, _REVERSAL_ON_THE_MOVE)
        else:
            stopped = a.speed == 0 or moves[place - 1] != index - 1
            limit = _REVERSAL_FROM_A_STOP if stopped else _REVERSAL_ON_THE_MOVE
            reversing = _doubles_back(facings, travel, limit)
        facings.append(travel + math.pi * reversing)
    return facings


def _doubles_back(facings: list[float], travel: float, limit: float) -> bool:
    return bool(facings) and abs(wrapped(travel - facings[-1])) > limit


def _fill_from_travel(keys: Sequence[Keyframe], moves: list[int], headings: list[float | None]) -> None:
    """Gives every key without a heading one that suits the moves on either side of it."""
    facings = _facings(keys, moves, headings)
    lengths = [abs(keys[index + 1].position - keys[index].position) for index in moves]
    turns = [wrapped(after - before) for before, after in pairwise(facings)]
    around = [_turn_beyond(turns, lengths), *turns, _turn_beyond(turns[::-1], lengths[::-1])]
    for place, turn in enumerate(turns):
        key = moves[place] + 1
        if headings[key] is None:
            # As in Akima's spline, the side that bends anyway takes the turn, so straights stay straight.
            before, after = _bendiness(around[place], turn), _bendiness(around[place + 2], turn)
            share = before / (before + after)
            taken = max(abs(turn) - math.pi / 2, min(share * abs(turn), math.pi / 2))
            headings[key] = facings[place] + math.copysign(taken, turn)
    for side, end, inner in ((0, moves[0], moves[0] + 1), (-1, moves[-1] + 1, moves[-1])):
        if headings[end] is None:
            facing, other = facings[side], headings[inner]
            corner = turns and not around[side] and abs(turns[side]) > _CORNER and keys[inner].heading is None
            # Mirroring the other end makes the move a circular arc.
            headings[end] = (
                facing if other is None or corner else facing - math.remainder(other - facing, math.pi)
            )


def _turn_beyond(turns: list[float], lengths: list[float]) -> float:
    """The turn to assume at an end of the path: a steady bend carries on, anything else ends straight."""
    steady = len(turns) > 1 and turns[0] * turns[1] > 0 and lengths[0] < 1.5 * lengths[1]
    return turns[0] if steady else 0.0


def _bendiness(far_turn: float, turn: float) -> float:
    """A move that bends one way and then the other is a lane change, and takes all of both turns."""
    return abs(far_turn) * (_INFLECTION_WEIGHT if far_turn * turn < 0 else 1) + 1e-9


def _leg(a: Keyframe, b: Keyframe, heading: float, target: float) -> Leg:
    if _same_place(a, b):
        turn = wrapped(target - heading)
        return Leg(Cubic(a.position), 0j, heading, turn, False, False)
    chord = b.position - a.position
    leaving, leaves_reversing = _against_chord(heading, chord)
    arriving, arrives_reversing = _against_chord(target, chord)
    spin = 0.0
    if leaves_reversing != arrives_reversing:
        spin = wrapped(target - heading) - (arriving - leaving)
    curve = join(a.position, b.position, leaving, arriving)
    return Leg(curve, chord, heading - leaving, spin, leaves_reversing, arrives_reversing)


def _against_chord(heading: float, chord: complex) -> tuple[float, bool]:
    """The angle of travel to the chord for a car with this heading, and whether it must reverse."""
    angle = wrapped(heading - cmath.phase(chord))
    reversing = abs(angle) > _SIDEWAYS
    return (wrapped(angle + math.pi) if reversing else angle), reversing

"""Posts and trees that fall, and panels that are torn out. The physics only says when each broke."""

import cmath
import math
from itertools import groupby
from typing import NamedTuple

import numpy as np

from game.colours import rgb
from game.components.canvas import PIECE, UPRIGHT, Canvas, Fallen, in_space, turns
from game.components.component import Component, Moment, News
from game.constants import GRAVITY
from game.scenario.footprint import Span
from game.scenario.obstacle import Obstacle
from game.simulation.land import Ground, land_of
from game.simulation.recording import Recording
from game.simulation.results.breaks import Break, breaks_in
from game.words import tr_later

_STUMP = 0.35  # m
_STUMPS = {"steel": rgb("#8d959e"), "wood": rgb("#7a5638"), "stone": rgb("#bdbab2")}
_GLANCES = math.radians(25)  # off the way of the blow, to the side on which it was struck
_SHOVE, _LEAST_SHOVE = 0.4, 0.5  # share of the striker's speed that it takes; m/s
_FRICTION = 0.7
_KICK, _LONGEST_KICK = 0.45, 6.0  # s in which a post's foot is kicked out of the striker's way; m
_ASIDE = 0.35  # m for each m ahead
_REBOUND, _REBOUND_TIME = 0.035, 0.35  # rad; s
_SHORTEST = 0.1  # m of a rail that is left standing


class Fall(NamedTuple):
    """Its foot slides to rest while it topples."""

    start: float
    thing: Obstacle  # as it stood
    foot: complex
    heights: tuple[float, float]  # of its foot, at the start and at rest
    shift: complex
    slide: float  # s
    hop: float  # m
    way: complex  # that its top falls
    angle: float  # at which it lies
    twist: float  # about its own upright, by then
    swing: float  # about the world's
    growth: float  # per second, of its lean
    lasts: float  # s until it is down

    def at(self, time: float) -> Fallen:
        age = time - self.start
        share = math.sinh(self.growth * min(age, self.lasts)) / math.sinh(self.growth * self.lasts)
        bounce = _REBOUND * math.sin(math.pi * min(max(age - self.lasts, 0) / _REBOUND_TIME, 1))
        slid, flown = 1 - (1 - min(age / self.slide, 1)) ** 2, min(age / self.lasts, 1)
        axes = np.array([UPRIGHT[0], in_space(np.array(1j * self.way), 0), UPRIGHT[0]])
        swung, toppled, twisted = turns(
            axes, np.array([slid * self.swing, share * self.angle - bounce, flown * self.twist])
        )
        place, (first, last) = self.foot + slid * self.shift, self.heights
        z = first + slid * (last - first) + 4 * self.hop * flown * (1 - flown)
        return Fallen(self.thing, (place.real, place.imag, z), swung @ toppled @ twisted)


def falls_of(run: Recording, broken: Break) -> list[Fall]:
    """A post falls whole. A panel parts in the middle, and its halves are flung aside."""
    land, start = land_of(run.scenario), broken.step * run.dt
    if not isinstance(broken.solid, Span):
        return [_post_fall(land, start, broken)]
    middle, half = (
        broken.pose.position,
        broken.pose.direction * float(run.entities.half_length[broken.entity]),
    )
    return [
        _panel_fall(land, start, broken, _stretch(broken.solid, middle, middle + end * half))
        for end in (-1, 1)
    ]


def _stretch(span: Obstacle, start: complex, end: complex) -> Obstacle:
    return span.model_copy(update={"start": (start.real, start.imag), "end": (end.real, end.imag)})


def _shove(broken: Break, place: complex) -> tuple[complex, float, float]:
    """The way that it is sent, its speed, and 1 if that is to the striker's left or else -1."""
    blow = broken.striker.velocity or place - broken.striker.position or 1
    side = math.copysign(1, ((place - broken.striker.position) / blow).imag)
    speed = max(_SHOVE * broken.striker.speed, _LEAST_SHOVE)
    return cmath.rect(1, cmath.phase(blow) + side * _GLANCES), speed, side


def _post_fall(land: Ground, start: float, broken: Break) -> Fall:
    """As a rod that is hinged at its foot, and lies with its lamp or its sign flat on the ground."""
    post, foot, z = broken.solid, broken.pose.position, broken.pose.z
    way, speed, side = _shove(broken, foot)
    growth, radius = math.sqrt(1.5 * GRAVITY / post.height), max(post.footprint.width / 2, 0.06)
    kick = min(broken.striker.speed * _KICK / 2, _LONGEST_KICK)
    shift = 2 * radius * way + kick * complex(1, side * _ASIDE) * way / cmath.rect(1, side * _GLANCES)
    along = post.height * np.linspace(0, 1, 9)
    ground = land.heights(foot + shift + way * along, z + 1)
    # A tree rests on its branches, which give.
    clear = ground[1:] - ground[0] + 0.4 * post.crown * along[1:]
    angle = min(math.pi / 2 - math.atan(float((clear / along[1:]).max())), 2.2)
    flat = cmath.phase(way) + math.pi / 2 * (post.faces == "over_road")
    return Fall(
        start=start,
        thing=post,
        foot=foot,
        heights=(z, float(ground[0]) + radius),
        shift=shift,
        slide=_KICK,
        hop=0.04 * min(speed, 6.0),
        way=way,
        angle=angle,
        twist=0.0 if post.crown else math.remainder(flat - broken.pose.heading, math.pi),
        swing=0.0,
        growth=growth,
        lasts=math.asinh(angle * growth * post.height / speed) / growth,
    )


def _panel_fall(land: Ground, start: float, broken: Break, part: Obstacle) -> Fall:
    foot, across = part.footprint.centre, 1j * part.footprint.direction
    way, speed, side = _shove(broken, foot)
    slide = min(1.5 * speed, 10.0) / (_FRICTION * GRAVITY)
    shift, falls = way * _FRICTION * GRAVITY * slide**2 / 2, across * math.copysign(1, (way / across).real)
    swing = -side * min(0.2 * speed, 1.1)
    lies = foot + shift + np.array([0, falls * cmath.rect(part.height, swing)])
    low, high = land.heights(lies, broken.pose.z + 1).tolist()
    return Fall(
        start=start,
        thing=part,
        foot=foot,
        heights=(land.height(foot, broken.pose.z + 1), low + 0.08),
        shift=shift,
        slide=slide,
        hop=min(0.15 * speed, 0.7),
        way=falls,
        angle=math.pi / 2 - math.atan((high - low) / part.height),
        twist=0.0,
        swing=swing,
        growth=0.1,
        lasts=0.6,
    )


class Breakage(Component):
    id = "breakage"
    title = tr_later("Breakage")
    description = tr_later("Posts and trees fall, and rails and fences are left with a gap.")

    def prepare(self) -> None:
        self._breaks: list[Break] = []
        self._falls: list[Fall] = []
        self._shown = 0  # breaks
        self._remains: dict[int, tuple[Obstacle, ...]] = {}
        self._stumps = np.zeros(0, PIECE)
        self._lying: dict[int, Fallen] = {}

    def extend(self, news: News) -> None:
        if len(self.recording.touches):
            for broken in breaks_in(self.recording, news.steps):
                self._breaks.append(broken)
                self._falls += falls_of(self.recording, broken)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        so_far = [each for each in self._breaks if each.step * self.recording.dt <= moment.time]
        if not so_far:
            return
        if len(so_far) != self._shown:
            self._shown, self._remains, self._stumps = (
                len(so_far),
                self._left_standing(so_far),
                _stumps(so_far),
            )
        canvas.remains, canvas.pieces["stump"] = self._remains, self._stumps
        for number, fall in enumerate(self._falls):
            if moment.time > fall.start + max(fall.slide, fall.lasts + _REBOUND_TIME):
                self._lying[number] = self._lying.get(number) or fall.at(math.inf)
                canvas.fallen.append(self._lying[number])
            elif moment.time >= fall.start:
                canvas.fallen.append(fall.at(moment.time))

    def _left_standing(self, breaks: list[Break]) -> dict[int, tuple[Obstacle, ...]]:
        entities, remains = self.recording.entities, {}
        in_order = sorted(breaks, key=lambda each: each.entity)  # which is along each rail
        for number, own in groupby(in_order, lambda each: entities.obstacle[each.entity]):
            panels = list(own)
            solid, standing = panels[0].solid, []
            if isinstance(solid, Span):
                half = solid.footprint.direction * float(entities.half_length[panels[0].entity])
                gaps = (each.pose.position + end * half for each in panels for end in (-1, 1))
                ends = [complex(*solid.start), *gaps, complex(*solid.end)]
                standing = [
                    _stretch(solid, a, b) for a, b in zip(ends[::2], ends[1::2]) if abs(b - a) > _SHORTEST
                ]
            remains[number] = tuple(standing)
        return remains


def _stumps(breaks: list[Break]) -> np.ndarray:
    posts = [each for each in breaks if not isinstance(each.solid, Span)]
    stumps = np.zeros(len(posts), PIECE)
    for row, post in enumerate(posts):
        place, radius = post.pose.position, 0.55 * post.solid.footprint.width
        size = np.diag([radius, radius, _STUMP])
        stumps[row] = (place.real, place.imag, post.pose.z), size, _STUMPS[post.solid.sound]
    return stumps

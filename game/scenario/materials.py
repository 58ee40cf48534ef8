"""What road users and obstacles are made of, and how those that must be balanced fall."""

import math
from enum import IntFlag, auto
from typing import NamedTuple

RIGID = (1e13, 1e13)  # a and b of the crush law


class Outline(IntFlag):
    """Where one outline guides another, the two push along a face of the first, however they overlap."""

    FLAT = auto()
    ROUND = auto()
    THIN = auto()
    SOFT = auto()


class Material(NamedTuple):
    outline: Outline
    guides: Outline = Outline(0)
    friction: float = 0.55  # against other bodies
    spring_back: float = 0.0  # m that it recovers from a crush
    give: float = 0.0  # m that it yields beyond its own depth
    flank: tuple[float, float] = RIGID  # the crush law of an obstacle's long sides; a model has its own
    crushes: bool = True  # whether a depth of crush means anything for it
    keeps_dents: bool = False
    lodges: bool = True  # whether it stays in the dent that it has made once the push is over
    light: bool = False  # it makes no dent to speak of, and its whole blow may last 20 ms
    narrowest_bearing: float = 0.0  # m; a thin post drags in the structure beside it
    pushed_at_centre: bool = False
    hides: bool = True  # whether it blocks a driver's view


_NO_BOUNCE = 1e-4
BODYWORK = Material(
    Outline.FLAT,
    Outline.ROUND | Outline.THIN | Outline.SOFT,
    spring_back=0.02,
    keeps_dents=True,
    lodges=False,
)
TUBING = Material(
    Outline.THIN, Outline.ROUND, spring_back=_NO_BOUNCE, keeps_dents=True, light=True, hides=False
)
FLESH = Material(
    Outline.SOFT, spring_back=_NO_BOUNCE, crushes=False, light=True, pushed_at_centre=True, hides=False
)
MASONRY = Material(Outline.FLAT, Outline.SOFT, narrowest_bearing=0.4)
POST = MASONRY._replace(outline=Outline.ROUND)
STEEL_BEAM = MASONRY._replace(friction=0.25, give=0.7, flank=(20_000.0, 250_000.0))
TIMBER = MASONRY._replace(give=0.5, flank=(1000.0, 20_000.0), hides=False)


class Fall(NamedTuple):
    """How something goes down that is upright only while somebody balances it."""

    sliding_friction: float  # on asphalt
    angle: float  # rad at which it lies
    folds: bool = False  # over a bonnet, and falls along its length as well as sideways
    lying_height: float | None = None  # m, of its centre of gravity, if that drops


MACHINE_FALL = Fall(0.5, 1.4)
PERSON_FALL = Fall(0.66, math.pi / 2, folds=True, lying_height=0.14)  # the friction is Searle's

"""Where a what-if's crash disappears."""

import game
from game.analysis.background import finished
from game.analysis.what_if.decisions import WhatIf


def test_in_a_pile_up_the_last_driver_can_stay_clear_of_the_others_crash():
    what_if = WhatIf(game.simulate(game.load("fog-pile-up")), 2)
    run = game.simulate(what_if.with_values({"reaction": finished(what_if.scan("reaction", {})).limit}))
    assert len(run.collisions) and run.summary()["vehicles"]["blue"]["delta_v"] is None


def test_a_longer_gap_never_brings_the_crash_back():
    scan = finished(WhatIf(game.simulate(game.load("tailgating")), 1).scan("gap", {}))
    assert scan.crashes == (scan.values < scan.limit).tolist() and 0.5 < scan.limit < 2

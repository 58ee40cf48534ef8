from pytest import approx

import game
from game.analysis.manoeuvres import on_the_pad, result_of, tipping_warning
from game.formats.wording.units import UNITS


def test_the_brake_test_takes_the_textbook_distance_or_says_that_it_still_slides():
    sedan = game.load("red-light").vehicles[0]
    dry, icy = (game.simulate(on_the_pad(sedan, "brake", friction)) for friction in (0.8, 0.1))
    assert abs(dry.pose(0, dry.duration).position) == approx((60 / 3.6) ** 2 / (2 * 0.8 * 9.81), rel=0.05)
    assert result_of("brake", dry, UNITS["metric"]).startswith("From 60 km/h it stops in")
    assert "still slides" in result_of("brake", icy, UNITS["metric"]) and not tipping_warning(dry)

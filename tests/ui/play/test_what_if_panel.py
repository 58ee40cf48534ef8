"""The What if panel, in the window."""

import pytest

from tests.analysis.what_if.scenes import ON_THE_PHONE, short_scene
from tests.pseudo import shown_text, unmarked

SMALL = (960, 600)


def test_the_window_puts_the_phone_away_and_shows_the_run_to_its_end(open_window):
    window = open_window(short_scene(*ON_THE_PHONE), SMALL)
    window.click("tool:what_if")
    window.settle()
    viewing = window.screen.viewing
    assert len(viewing.take.run.collisions) == 1
    window.drag("slider:phone", window.gui.rects["slider:phone"].low + 34j)
    window.click("looks:2")
    driver, run = viewing.take.scenario.vehicles[0].driver, viewing.take.run
    assert driver.looks_away is None and driver.looks == "all_round"
    assert not run.collisions and run.summary()["vehicles"]["car"]["rest"]


@pytest.mark.usefixtures("in_pseudo")
def test_the_limits_that_it_finds_are_marked_for_translation(open_window):
    window = open_window(short_scene(*ON_THE_PHONE, light="night"), SMALL)
    window.click("tool:what_if")
    window.settle()
    while window.screen.tool.is_thinking:
        window.frames(1)
    for page in ("attention", "driving"):
        window.click(f"what-if:{page}")
        assert unmarked(shown_text(window), "car", "walker") == set(), page

import pygame
import pytest

import game


@pytest.mark.parametrize("size", [(911, 470), (1366, 697)])
def test_what_if_and_details_fit_a_small_laptop(open_window, size):
    window = open_window(game.load("tailgating"), size)

    def is_in(panel, part):
        window.settle()
        return window.gui.rects[part].high.imag < window.gui.rects[panel].high.imag

    window.press(pygame.K_w)
    assert is_in("what_if", "what-if:play")
    window.press(pygame.K_i)
    assert is_in("details", "graph:pulse")
    window.click("details:run")
    assert is_in("details", "energy account")

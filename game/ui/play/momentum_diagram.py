"""The momentum of those in the first impact, before and after it."""

import cmath
import math

import numpy as np
from imgui_bundle import imgui

from game.formats.wording.names import entity_name
from game.formats.wording.units import Units
from game.simulation.recording import Recording
from game.ui.toolkit import theme
from game.ui.toolkit.graph import readable
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.symbols import arrow
from game.ui.toolkit.widgets import hotspot, text
from game.words import tr, tr_later

WIDTH = 350.0
_HEADINGS = {"before": tr_later("Momentum before"), "after": tr_later("Momentum after")}


def momentum_diagram(gui: Gui, run: Recording, yaw: float, units: Units) -> None:
    """Each one's momentum, tip to tail, turned as the camera is."""
    entities, painter = run.entities, imgui.get_window_draw_list()
    collision = next((each for each in run.collisions if entities.ground not in each.pair), run.collisions[0])
    parties = [each for each in collision.parties if entities.moves[each.entity]]
    owners = [entities.owner[each.entity] for each in parties]
    masses = [
        run.scenario.vehicles[each.entity].figures.mass
        if each.entity in entities.vehicles
        else entities.mass[each.entity]
        for each in parties
    ]
    velocities = {
        "before": [each.velocity_before for each in parties],
        "after": [each.velocity_after for each in parties],
    }
    turn = cmath.rect(1, math.pi / 2 - yaw)
    chains = {
        when: np.conj(turn * np.cumsum([0, *np.multiply(masses, own)])) for when, own in velocities.items()
    }
    both, half = np.concatenate(list(chains.values())), WIDTH / 2 - theme.PADDING
    scale = min((half - 30) / max(np.ptp(both.real), 1e-6), 92 / max(np.ptp(both.imag), 1e-6))
    middle = complex(both.real.max() + both.real.min(), both.imag.max() + both.imag.min()) / 2
    _, rect = hotspot(gui, "momentum diagram", complex(2 * half, 156))
    for side, (when, chain) in enumerate(chains.items()):
        top = rect.low + half * (side + 0.5)
        points = (top + 78j + (chain - middle) * scale).tolist()
        gui.write(painter, top, tr(_HEADINGS[when]), theme.MUTED, theme.SMALL, anchor=0.5)
        arrow(painter, points[0], points[-1], theme.TEXT, 2)
        for owner, party, tail, tip in zip(owners, parties, points, points[1:]):
            arrow(painter, tail, tip, readable(run.scenario.vehicles[owner].paint(owner)))
            name = gui.shortened(entity_name(run, party.entity), 70, 13)
            if abs(tip - tail) > 14:
                gui.write(
                    painter,
                    (tail + tip) / 2 - 13j * (-1) ** owners.index(owner),
                    name,
                    size=13,
                    anchor=0.5 + 0.5j,
                )
        gui.write(
            painter,
            top + 138j,
            tr("vector sum {momentum:.1f} kN s").format(momentum=abs(chain[-1]) / 1000),
            size=theme.SMALL,
            bold=True,
            anchor=0.5,
            width=half,
        )
    if collision.second.entity == entities.ground:
        note = tr("Any difference went to the ground.")
    elif len(parties) == 1:
        note = tr("Any difference went to the obstacle.")
    else:
        note = tr("Any difference went to the tyres and any other body.")
    weighed = (
        f"{entity_name(run, each.entity)} {units.mass(float(mass))}" for each, mass in zip(parties, masses)
    )
    text(gui, f"{',  '.join(weighed)}\n{note}", theme.MUTED, theme.SMALL - 1, wrap=True)

"""The overlays' switches, and the momentum diagram."""

import cmath
import math

import numpy as np
from imgui_bundle import imgui

from game.simulation.recording import Recording
from game.ui.play.tool import Tool
from game.ui.toolkit import icons, theme
from game.ui.toolkit.graph import readable
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.symbols import arrow
from game.ui.toolkit.widgets import hotspot, switch, text
from game.words import tr_later

DIAGRAM_WIDTH = 350.0
_OVERLAYS = {
    "velocity": ("Velocity arrows", "How fast, and which way"),
    "momentum": ("Momentum arrows", "Mass times velocity"),
    "force": ("Force arrows", "All the forces on it together. Four times the force is twice as long"),
    "stopping": ("Thinking and braking distance", "Painted on the road, for each driver who reacts"),
    "sight": ("Sight lines", "Where the main driver could see the hazard"),
    "capsules": ("Capsules and particles", "What the simulation makes of each vehicle"),
    "diagram": ("Momentum diagram", "Before and after the first impact"),
}


class OverlaysPanel(Tool):
    id = "overlays"
    title = tr_later("Overlays")
    icon = icons.OVERLAYS
    key = "O"
    tip = tr_later("Arrows, stopping distances and sight lines")

    def draw(self) -> None:
        settings, take = self.viewing.settings, self.viewing.take
        for name, (label, tip) in _OVERLAYS.items():
            on = name in settings.overlays
            if switch(self.gui, f"overlay:{name}", label, on, tip) != on:
                settings.overlays = settings.overlays ^ {name}
                settings.save()
        if settings.overlays & {"stopping", "sight"} and not any(
            each.driver for each in take.scenario.vehicles
        ):
            words = "Nobody here has a driver who reacts. Give a car one in the editor."
            text(self.gui, words, theme.ACCENT, theme.SMALL, wrap=True)


def momentum_diagram(gui: Gui, run: Recording, yaw: float) -> None:
    """Each one's momentum, tip to tail, turned as the camera is."""
    collision, painter = run.collisions[0], imgui.get_window_draw_list()
    entities = run.entities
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
    both, half = np.concatenate(list(chains.values())), DIAGRAM_WIDTH / 2 - theme.PADDING
    scale = min((half - 30) / max(np.ptp(both.real), 1e-6), 92 / max(np.ptp(both.imag), 1e-6))
    middle = complex(both.real.max() + both.real.min(), both.imag.max() + both.imag.min()) / 2
    _, rect = hotspot(gui, "momentum diagram", complex(2 * half, 156))
    for side, (when, chain) in enumerate(chains.items()):
        top = rect.low + half * (side + 0.5)
        points = (top + 78j + (chain - middle) * scale).tolist()
        gui.write(painter, top, f"Momentum {when}", theme.MUTED, theme.SMALL, anchor=0.5)
        arrow(painter, points[0], points[-1], theme.TEXT, 2)
        for owner, party, tail, tip in zip(owners, parties, points, points[1:]):
            arrow(painter, tail, tip, readable(run.scenario.vehicles[owner].paint(owner)))
            name = gui.shortened(entities.name[party.entity], 70, 13)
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
            f"together {abs(chain[-1]) / 1000:.1f} kN s",
            size=theme.SMALL,
            bold=True,
            anchor=0.5,
        )
    lost_to = "the obstacle" if len(parties) == 1 else "the tyres and any other body"
    text(gui, f"Any difference went to {lost_to}.", theme.MUTED, theme.SMALL - 1)

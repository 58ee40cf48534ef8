"""The overlays' switches."""

from game.ui.play.tool import Tool
from game.ui.toolkit import icons, theme
from game.ui.toolkit.widgets import switch, text
from game.words import tr, tr_later

_OVERLAYS = {
    "velocity": (tr_later("Velocity arrows"), tr_later("How fast, and which way")),
    "momentum": (tr_later("Momentum arrows"), tr_later("Mass times velocity")),
    "force": (
        tr_later("Force arrows"),
        tr_later("All the forces on it together. Four times the force is twice as long"),
    ),
    "stopping": (
        tr_later("Thinking and braking distance"),
        tr_later("Painted on the road, for each driver who reacts"),
    ),
    "sight": (tr_later("Sight lines"), tr_later("Where the main driver could see the hazard")),
    "capsules": (tr_later("Capsules and particles"), tr_later("What the simulation makes of each vehicle")),
    "diagram": (tr_later("Momentum diagram"), tr_later("Before and after the first impact")),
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
            if switch(self.gui, f"overlay:{name}", tr(label), on, tr(tip)) != on:
                settings.overlays = settings.overlays ^ {name}
                settings.save()
        if settings.overlays & {"stopping", "sight"} and not any(
            each.driver for each in take.scenario.vehicles
        ):
            words = tr("Nobody here has a driver who reacts. Give a car one in the editor.")
            text(self.gui, words, theme.ACCENT, theme.SMALL, wrap=True)

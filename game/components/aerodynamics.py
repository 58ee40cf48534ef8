"""The switch and the gizmos for drag and downforce. The forces are in physics/vehicle/aerodynamics.py."""

from game.components.canvas import Canvas, Sphere
from game.components.component import Component, Moment
from game.components.stance import carried, leaning
from game.scenario.scenario import Scenario
from game.words import tr_later

_RED = (1.0, 0.08, 0.08)


class Aerodynamics(Component):
    id = "aerodynamics"
    title = tr_later("Aerodynamics")
    description = tr_later("Drag and downforce. This switch changes the outcome.")

    def without(self, scenario: Scenario) -> Scenario:
        off = {"drag": False, "downforce": False}
        vehicles = [
            each.model_copy(update={"aero": each.aero.model_copy(update=off)}) for each in scenario.vehicles
        ]
        return scenario.model_copy(update={"vehicles": tuple(vehicles)})

    def draw_gizmos(self, canvas: Canvas, moment: Moment) -> None:
        run = self.recording
        for index, vehicle in enumerate(run.scenario.vehicles):
            for point in vehicle.aero.downforce_points if vehicle.aero.downforce else ():
                offset = vehicle.figures.origin + complex(point.x, point.y)
                up, leans = point.z - run.entities.cg_height[index], leaning(run, index, moment.time)
                place, z = carried(moment.poses[index], offset, up, leans)
                canvas.gizmos.append(Sphere((float(place.real), float(place.imag), float(z)), 0.26, _RED))

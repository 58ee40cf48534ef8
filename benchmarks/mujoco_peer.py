"""A scene's one vehicle as a bare box in MuJoCo: the peer for a rollover's speed, and a check on flight."""

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from game.constants import GRAVITY, STEPS_PER_SECOND
from game.simulation.recording import Recording

_FRICTION = 1.3  # as of ground that is dug into; the box then rolls about as often and as far as the vehicles
_MODEL = """
<mujoco>
  <option timestep="{dt}" gravity="0 0 -{gravity}" integrator="{integrator}"/>
  <default><geom friction="{friction}"/></default>
  <worldbody>
    <geom type="plane" size="0 0 1"/>
    <body>
      <freejoint/>
      <inertial pos="0 0 0" mass="{mass}" fullinertia="{inertia}"/>
      <geom type="box" size="{half_size}" pos="{middle}"/>
    </body>
  </worldbody>
</mujoco>
"""


class Box:
    """It has the size, the mass, the inertia tensor and the first pose of the run's vehicle."""

    def __init__(self, run: Recording, integrator: str = "Euler") -> None:
        figures, start = run.scenario.vehicles[0].figures, run.tracks[:1, 0]
        design, inertia = figures.design, figures.whole.inertia
        half_size = np.array([design.length, design.width, design.height]) / 2
        middle = np.array([design.nose - half_size[0], 0, half_size[2]]) - figures.whole.centre
        text = _MODEL.format(
            dt=1 / STEPS_PER_SECOND,
            gravity=GRAVITY,
            integrator=integrator,
            friction=_FRICTION,
            mass=figures.mass,
            inertia=_listed(inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]]),
            half_size=_listed(half_size),
            middle=_listed(middle),
        )
        self._model = mujoco.MjModel.from_xml_string(text)
        self._data, self._steps = mujoco.MjData(self._model), run.last_step
        attitude = np.roll(Rotation.from_matrix(start.axes[0]).as_quat(), 1)
        self._data.qpos = np.r_[start.x, start.y, start.z, attitude]
        self._data.qvel = np.r_[start.velocity.real, start.velocity.imag, start.vz, start.spin[0]]

    def run(self) -> None:
        """As far as the run went, in one call, so that none of the time is Python's."""
        mujoco.mj_step(self._model, self._data, self._steps)

    @property
    def attitude(self) -> Rotation:
        return Rotation.from_quat(np.roll(self._data.qpos[3:], -1))


def _listed(figures: np.ndarray) -> str:
    return " ".join(map(str, figures.tolist()))

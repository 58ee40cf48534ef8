"""All of a rig's signals together, as the inputs of its machine."""

from pathlib import Path

import numpy as np

from game.errors import CrashlabError, Keys
from game.shaker.machine import BODY
from game.shaker.rig import AXES, AnySignal, DriveFile, Rig
from game.shaker.signals import KINDS, Curve, Place, curve_of, displacement_file


class Drive:
    def __init__(self, rig: Rig, folder: Path) -> None:
        self._rig, self._folder = rig, folder / rig.data_directory
        wheels, names, turn = rig.vehicle.figures.wheels, rig.vehicle.wheel_names, rig.orientation.matrix
        inputs = np.eye(BODY * len(wheels) + len(rig.aux_posts))
        self.curves: dict[tuple[str, str], Curve] = {}  # by post and axis
        self.files: list[Path] = []
        self.converted: dict[Path, Curve] = {}  # accelerations as displacements, by the file for each
        feeds = []
        for number, post in enumerate(rig.wheel_posts):
            index = names.index(post.wheel)
            place = Place(wheels[0].offset.real - wheels[index].offset.real, wheels[index].side)
            own = {axis: signal for axis, name in enumerate(AXES) if (signal := getattr(post, name))}
            for axis, signal in own.items():
                kind = KINDS[rig.signal_type] if axis < 3 else "moment"
                self._add((post.wheel, AXES[axis]), ("posts", number, AXES[axis]), signal, kind, place)
                feeds.append(turn[:, axis % 3] @ inputs[BODY * index + axis // 3 * 3 :][:3])
            if rig.signal and not own:
                self._add((post.wheel, "up"), ("signal",), rig.signal, KINDS[rig.signal_type], place)
                feeds.append(inputs[BODY * index + 2])
        for number, aux in enumerate(rig.aux_posts):
            if aux.signal:
                self._add(
                    (aux.name, ""),
                    ("aux_posts", number, "signal"),
                    aux.signal,
                    KINDS[rig.aux_signal_type],
                    Place(),
                )
                feeds.append(inputs[BODY * len(wheels) + number])
        self.feeds = np.array(feeds).reshape(-1, len(inputs))  # each input for a unit of each curve
        self.spacing = min((each.spacing for each in self.curves.values()), default=1.0)
        self.ends_at = max((float(each.times[-1]) for each in self.curves.values()), default=rig.end_time)
        moved = np.abs(self.feeds).sum(axis=0) > 1e-9
        self.sideways = {
            (at, axis)
            for at in range(len(wheels))
            for axis in (0, 1)
            if moved[BODY * at + axis] and rig.signal_type != "force"
        }

    def _add(self, key: tuple[str, str], where: Keys, signal: AnySignal, kind: str, place: Place) -> None:
        try:
            self.curves[key] = curve_of(signal, kind, self._folder, self._rig.end_time, place)
        except CrashlabError as error:
            raise CrashlabError(str(error), keys=where) from None
        if isinstance(signal, DriveFile):
            self.files.append(path := self._folder / signal.file)
            if kind == "acceleration":
                self.converted[displacement_file(signal, path)] = self.curves[key]

    def __call__(self, times: np.ndarray, derivative: int = 0) -> np.ndarray:
        """By time and curve."""
        return np.array([each(times, derivative) for each in self.curves.values()]).reshape(-1, len(times)).T

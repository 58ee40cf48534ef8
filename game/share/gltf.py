"""The animated scene as binary glTF: y is up, and a unit is a metre."""

import math
from collections.abc import Generator
from pathlib import Path

import numpy as np
import pygltflib as gltf
from scipy.spatial.transform import Rotation

from game.components.stance import carried, leaning
from game.formats.storage.saving import replacing
from game.render.cameras.views import Viewpoint
from game.render.meshes.deer import look_of
from game.render.meshes.dummy import bone_frames, dummies
from game.render.meshes.mesh import PAINT, Shared, shared
from game.render.meshes.vehicle import vehicle_mesh
from game.share.still_life import still_life
from game.simulation.recording import Recording

_RATE, _BONE = 30, 8  # keys a second; the column that has a dummy's bone
_Z_UP = Rotation.from_euler("x", -90, degrees=True)
_TYPES = {1: gltf.SCALAR, 3: gltf.VEC3, 4: gltf.VEC4}


class _File:
    def __init__(self, run: Recording) -> None:
        self.times = np.linspace(0, run.duration, max(round(run.duration * _RATE), 1) + 1)
        matt = gltf.PbrMetallicRoughness(metallicFactor=0.0, roughnessFactor=0.8)
        self.document = gltf.GLTF2(
            asset=gltf.Asset(generator="Crashlab", copyright=run.scenario.credit or None),
            scene=0,
            scenes=[gltf.Scene(nodes=[0])],
            nodes=[gltf.Node(name=run.scenario.title or "Crashlab", rotation=_Z_UP.as_quat().tolist())],
            materials=[gltf.Material(pbrMetallicRoughness=matt, doubleSided=True, alphaCutoff=None)],
            animations=[gltf.Animation(name="Crashlab")],
        )
        self._data = bytearray()
        self._clock = self._stored(self.times)

    def _stored(self, values: np.ndarray, target: int | None = None) -> int:
        is_index = target == gltf.ELEMENT_ARRAY_BUFFER
        rows = values.astype(np.uint32 if is_index else np.float32).reshape(len(values), -1)
        views, accessors = self.document.bufferViews, self.document.accessors
        views.append(
            gltf.BufferView(buffer=0, byteOffset=len(self._data), byteLength=rows.nbytes, target=target)
        )
        self._data += rows.tobytes()
        accessors.append(
            gltf.Accessor(
                bufferView=len(views) - 1,
                componentType=gltf.UNSIGNED_INT if is_index else gltf.FLOAT,
                count=len(rows),
                type=_TYPES[rows.shape[1]],
                min=rows.min(axis=0).tolist(),
                max=rows.max(axis=0).tolist(),
            )
        )
        return len(accessors) - 1

    def node(self, name: str, mesh: Shared | None = None) -> int:
        """A mesh has each vertex's place and then its colour. With no normals, viewers shade it flat."""
        document, node = self.document, gltf.Node(name=name)
        if mesh and len(mesh.corners):
            places, colours = mesh.vertices[:, :3], mesh.vertices[:, 3:6].clip(0, 1) ** 2.2
            attributes = gltf.Attributes(
                POSITION=self._stored(places, gltf.ARRAY_BUFFER),
                COLOR_0=self._stored(colours, gltf.ARRAY_BUFFER),
            )
            corners = self._stored(mesh.corners, gltf.ELEMENT_ARRAY_BUFFER)
            document.meshes.append(
                gltf.Mesh(primitives=[gltf.Primitive(attributes=attributes, indices=corners, material=0)])
            )
            node.mesh = len(document.meshes) - 1
        document.nodes.append(node)
        document.nodes[0].children.append(len(document.nodes) - 1)
        return len(document.nodes) - 1

    def move(self, node: int, places: np.ndarray, axes: np.ndarray, present: np.ndarray) -> None:
        turns = Rotation.from_matrix(axes).as_quat()
        # Of the two that give each turn, the one nearer to the last.
        turns[1:] *= np.cumprod(np.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
        tracks, animation = {"translation": places, "rotation": turns}, self.document.animations[0]
        if not present.all():
            tracks["scale"] = np.outer(np.maximum(present, 1e-4), np.ones(3))
        for name, values in tracks.items():
            setattr(self.document.nodes[node], name, values[0].tolist())
            how = "STEP" if name == "scale" else "LINEAR"
            animation.samplers.append(
                gltf.AnimationSampler(input=self._clock, output=self._stored(values), interpolation=how)
            )
            target = gltf.AnimationChannelTarget(node=node, path=name)
            animation.channels.append(
                gltf.AnimationChannel(sampler=len(animation.samplers) - 1, target=target)
            )

    def content(self) -> bytes:
        self.document.buffers = [gltf.Buffer(byteLength=len(self._data))]
        self.document.set_binary_blob(bytes(self._data))
        return b"".join(self.document.save_to_bytes())


def save_gltf(run: Recording, path: Path) -> Generator[float, None, None]:
    file = _File(run)
    for name, mesh in still_life(run).items():
        file.node(name, mesh)
        yield 0.3
    present = run.present_at(file.times)
    for at, vehicle in enumerate(run.scenario.vehicles):
        if not vehicle.kind.on_foot:
            _add_vehicle(file, run, at, present[:, at])
        yield 0.3 + 0.4 * at / len(run.scenario.vehicles)
    _add_people(file, run, present)
    _add_camera(file, run)
    yield 0.9
    with replacing(path) as output:
        output.write(file.content())


def _add_vehicle(file: _File, run: Recording, at: int, present: np.ndarray) -> None:
    vehicle = run.scenario.vehicles[at]
    vertices = vehicle_mesh(vehicle.model, vehicle.figures).copy()
    vertices[vertices[:, 6] == PAINT, 3:6] *= vehicle.paint(at)
    vertices[:, 2] -= vehicle.figures.whole.centre[2]
    poses = run.tracks[np.round(file.times / run.dt).astype(int), at]
    places, heights = carried(poses, 0j, 0.0, leaning(run, at, file.times))
    node = file.node(vehicle.id, shared(vertices[:, :6]))
    file.move(node, np.c_[places.real, places.imag, heights], poses.axes, present)


def _add_people(file: _File, run: Recording, present: np.ndarray) -> None:
    """Each bone is a node of its own."""
    if not len(run.dolls):
        return
    joints = np.array([run.joints(each) for each in file.times.tolist()])
    for doll, carrier in enumerate(run.dolls.carrier.tolist()):
        vehicle, radii = run.scenario.vehicles[carrier], run.dolls.radii[[doll]]
        look, paint = look_of(vehicle.kind.is_animal), np.array([vehicle.paint(carrier)])
        vertices = dummies(joints[0, [doll]], radii, paint, vehicle.wears_helmet, look)[0]
        frames = bone_frames(joints[:, doll], radii.repeat(len(joints), axis=0))
        axes = (frames[:, :, 2:] / np.linalg.norm(frames[:, :, 2:], axis=-1, keepdims=True)).swapaxes(-1, -2)
        corners = vertices[look.mesh.corners]
        for bone in np.unique(corners[:, _BONE]).astype(int).tolist():
            own = corners[corners[:, _BONE] == bone, :6]
            own[:, :3] = (own[:, :3] - frames[0, bone, 0]) @ axes[0, bone]
            node = file.node(f"{vehicle.id} {bone}", shared(own))
            file.move(node, frames[:, bone, 0], axes[:, bone], present[:, carrier])


def _add_camera(file: _File, run: Recording) -> None:
    cameras = [Viewpoint().camera(run, each, 16 / 9) for each in file.times.tolist()]
    lens = gltf.Perspective(yfov=cameras[0].fov, znear=cameras[0].distance / 20, zfar=cameras[0].farthest)
    file.document.cameras = [gltf.Camera(type="perspective", perspective=lens)]
    node = file.node("camera")
    file.document.nodes[node].camera = 0
    angles = [(each.yaw - math.pi / 2, math.pi / 2 - each.pitch) for each in cameras]
    eyes = np.array([tuple(each.eye) for each in cameras])
    file.move(node, eyes, Rotation.from_euler("ZX", angles).as_matrix(), np.ones(len(eyes), bool))

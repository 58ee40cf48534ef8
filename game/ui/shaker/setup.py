"""The shaker's side panel: the signal, the rig, and each post."""

from collections.abc import Iterator
from typing import Any

from imgui_bundle import imgui

from game.errors import CrashlabError
from game.scenario.edits.parts import changed, made
from game.scenario.fields import Part
from game.shaker.rig import AXES, AnySignal, AuxPost, Orientation, Post
from game.shaker.signals import KINDS, Curve
from game.ui.shaker.bench import Bench
from game.ui.shaker.signal_fields import change_signal_type, signal_fields
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.widgets import button, choice, stepper, switch, text
from game.words import tr, tr_later

_BUSHING = (  # key, label, unit
    ("stiffness", tr_later("Bushing stiffness"), "N/m"),
    ("damping", tr_later("Bushing damping"), "N s/m"),
    ("preload", tr_later("Bushing preload"), "N"),
    ("rotational_stiffness", tr_later("Bushing rotational stiffness"), "N m/rad"),
    ("rotational_damping", tr_later("Bushing rotational damping"), "N m s/rad"),
    ("rotational_preload", tr_later("Bushing rotational preload"), "N m"),
)
_TYRE = (  # key, label, unit, step
    ("radius", tr_later("Tyre radius"), "m", 0.001),
    ("stiffness", tr_later("Tyre stiffness"), "N/m", 1000),
    ("damping", tr_later("Tyre damping"), "N s/m", 5),
)
_WAYS = {
    "+X": (1, 0, 0),
    "-X": (-1, 0, 0),
    "+Y": (0, 1, 0),
    "-Y": (0, -1, 0),
    "+Z": (0, 0, 1),
    "-Z": (0, 0, -1),
}


def _signal_types() -> dict[str, str]:
    return {"displacement": tr("Displacement"), "acceleration": tr("Acceleration"), "force": tr("Force")}


class Setup:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._gui = bench, bench.gui
        self._page = "signal"
        self._post = 0
        self._axis = "z"
        self._bushing = 0

    def draw(self) -> None:
        pages = {"signal": self._signal, "rig": self._rig, "posts": self._posts}
        labels = {"signal": tr("Signal"), "rig": tr("Rig"), "posts": tr("Posts")}
        self._page = choice(self._gui, "setup", labels, self._page)
        imgui.separator()
        try:
            pages[self._page]()
        except CrashlabError as error:
            self._bench.problem = str(error)

    def _heading(self, words: str) -> None:
        text(self._gui, words, theme.MUTED, theme.SMALL, wrap=True)

    def _set(self, **values: Any) -> None:
        rig = self._bench.rig
        if edits := {
            name: value for name, value in values.items() if value not in (None, getattr(rig, name))
        }:
            self._bench.change(**edits)

    def _curve(self, post: str, axis: str) -> Curve | None:
        curves = (
            self._bench.results.run.drive.curves if self._bench.results and not self._bench.problem else {}
        )
        return next((curve for key, curve in curves.items() if key[1] == axis and post in ("", key[0])), None)

    def _signal(self) -> None:
        gui, bench, rig = self._gui, self._bench, self._bench.rig
        self._set(
            damper_wear=fields.number(gui, tr_later("Dampers worn by"), rig.damper_wear, "%", 1, (0, 1), 100)
        )
        self._heading(tr("Upwards, at every post that has no signal of its own"))
        signal_fields(
            bench,
            rig.signal,
            KINDS[rig.signal_type],
            lambda new: bench.change(signal=new),
            self._curve("", "up"),
        )

    def _rig(self) -> None:
        gui, bench, rig = self._gui, self._bench, self._bench.rig
        self._heading(tr("Coupling"))
        self._set(
            coupling=choice(
                gui, "coupling", {"tyre": tr("Tyre"), "spindle": tr("Spindle")}, str(rig.coupling)
            )
        )
        self._heading(tr("Type of the wheel posts' signals"))
        if (
            kind := choice(
                gui,
                "signal type",
                _signal_types(),
                str(rig.signal_type),
                tr("Changing it clears their signals. Ctrl+Z brings them back."),
            )
        ) != rig.signal_type:
            change_signal_type(bench, kind)
            return
        if rig.signal_type == "force":
            self._set(
                add_wheel_reactions=switch(
                    gui, "reactions", tr("Add the static wheel reactions"), rig.add_wheel_reactions
                )
            )
        self._heading(tr("Restraint"))
        self._set(
            restraint=choice(
                gui,
                "restraint",
                {"none": tr("None"), "soft": tr("Soft"), "hard": tr("Hard")},
                str(rig.restraint),
            )
        )
        if rig.restraint == "soft":
            labels = [tr(label) for _, label, _ in _BUSHING]
            self._bushing = stepper(gui, "bushing", labels, self._bushing, imgui.get_content_region_avail().x)
            name, _, unit = _BUSHING[self._bushing]
            for new in self._vector(rig.bushing, name, "{axis}", unit, 100):
                bench.change(bushing=new)
        self._orientation()
        self._set(end_time=fields.number(gui, tr_later("End time"), rig.end_time, "s", 0.1, (0.1, 3600)))
        self._set(
            print_interval=fields.number(
                gui, tr_later("Print interval"), rig.print_interval, "s", 0.001, (0.001, 1)
            )
        )
        self._heading(tr("Data directory"))
        self._set(data_directory=fields.words(gui, "data directory", "", rig.data_directory))

    def _orientation(self) -> None:
        own = self._bench.rig.orientation
        self._heading(tr("The vehicle's front, and its left, in the signals' axes"))
        front, left = (
            _WAYS.get(
                choice(
                    self._gui,
                    name,
                    {each: each for each in _WAYS},
                    next((label for label, each in _WAYS.items() if each == way), ""),
                ),
                way,
            )
            for name, way in (("front", own.front), ("left", own.left))
        )
        if (front, left) != (own.front, own.left):
            if abs(sum(a * b for a, b in zip(front, left))) > 0.02:  # the other makes way
                front, left = (front, own.front) if front != own.front else (own.left, left)
            self._bench.change(orientation=made(Orientation, front=front, left=left))

    def _vector(self, part: Any, name: str, label: str, unit: str, step: float) -> Iterator[Part]:
        old = getattr(part, name)
        typed = [
            fields.number(self._gui, f"{name} {axis}", value, unit, step, None, shown=label.format(axis=axis))
            for axis, value in zip("xyz", old)
        ]
        if typed != [None] * 3:
            yield changed(part, **{name: tuple(was if new is None else new for was, new in zip(old, typed))})

    def _posts(self) -> None:
        gui, bench, rig = self._gui, self._bench, self._bench.rig
        aux_names = [each.name for each in rig.aux_posts]
        names = [tr("Wheel {name}").format(name=each.wheel) for each in rig.wheel_posts] + aux_names
        bare = rig.bare_wheels
        if button(gui, "add post", f"{icons.ADD}  {tr('Wheel post')}", height=26, enabled=bool(bare)):
            bench.change(posts=(*rig.wheel_posts, made(Post, wheel=bare[0])))
        imgui.same_line()
        if button(gui, "add aux", f"{icons.ADD}  {tr('Auxiliary')}", height=26):
            design = rig.vehicle.figures.design
            name = next(f"aux {at}" for at in range(1, 99) if f"aux {at}" not in aux_names)
            point = (round(design.nose - 0.4, 2), 0.0, round(0.55 * design.height, 2))
            bench.change(
                aux_posts=(
                    *rig.aux_posts,
                    made(AuxPost, name=name, point=point, mount=(point[0], 0.0, point[2] + 1.2)),
                )
            )
            self._post = len(names)
            return
        if not names:
            return
        imgui.same_line()
        deleting = button(gui, "delete post", icons.DELETE, tr("Delete this post"), height=26)
        self._post = stepper(
            gui, "post", names, min(self._post, len(names) - 1), imgui.get_content_region_avail().x
        )
        is_wheel = self._post < len(rig.wheel_posts)
        group, parts, at = (
            ("posts", rig.wheel_posts, self._post)
            if is_wheel
            else ("aux_posts", rig.aux_posts, self._post - len(rig.wheel_posts))
        )

        def put(*new: Part) -> None:
            bench.change(**{group: (*parts[:at], *new, *parts[at + 1 :])})

        if deleting:
            put()
        elif isinstance(post := parts[at], Post):
            self._wheel_post(post, put)
        else:
            self._aux_post(post, put)

    def _wheel_post(self, post: Post, put: Any) -> None:
        gui, rig = self._gui, self._bench.rig
        offered = AXES if rig.signal_type == "force" else AXES[:3]
        axes = {name: f"{name.upper()} •" if getattr(post, name) else name.upper() for name in offered}
        self._axis = axis = choice(gui, "axis", axes, self._axis if self._axis in axes else "z")

        def set_to(new: AnySignal | None) -> None:
            put(changed(post, **{axis: new}))

        if rig.signal and not any(getattr(post, name) for name in AXES):
            self._heading(tr("With no signal of its own, it plays the one on the Signal page"))
        signal_fields(
            self._bench,
            getattr(post, axis),
            KINDS[rig.signal_type] if len(axis) == 1 else "moment",
            set_to,
            self._curve(post.wheel, axis),
        )
        corners = self._bench.results.run.machine.corners if self._bench.results else []
        for corner in (each for each in corners if each.post and each.post.wheel == post.wheel):
            if mass := fields.number(gui, tr_later("Wheel mass"), corner.mass, "kg", 0.2, (0.1, 5000)):
                put(changed(post, wheel_mass=mass))
            if rig.coupling != "tyre":
                continue
            for name, label, unit, step in _TYRE:
                if (value := fields.number(gui, label, getattr(corner, name), unit, step, None)) is not None:
                    put(changed(post, tyre=changed(post.tyre, **{name: value})))

    def _aux_post(self, post: AuxPost, put: Any) -> None:
        rig = self._bench.rig
        self._heading(tr("Type of the auxiliary posts' signals"))
        if (
            kind := choice(
                self._gui,
                "aux type",
                _signal_types(),
                str(rig.aux_signal_type),
                tr("Changing it clears their signals"),
            )
        ) != rig.aux_signal_type:
            self._bench.change(
                aux_signal_type=kind, aux_posts=tuple(changed(each, signal=None) for each in rig.aux_posts)
            )
            return
        signal_fields(
            self._bench,
            post.signal,
            KINDS[kind],
            lambda new: put(changed(post, signal=new)),
            self._curve(post.name, ""),
        )
        for name, label in (("mount", tr("Mount {axis}")), ("point", tr("Point {axis}"))):
            for new in self._vector(post, name, label, "m", 0.01):
                put(new)

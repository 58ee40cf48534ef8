"""The fields of one signal, with its plot."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from imgui_bundle import imgui

from game.errors import CrashlabError
from game.formats.tables.measures import SI, size_of
from game.formats.tables.signal_file import SUFFIXES
from game.scenario.edits.parts import changed, made
from game.shaker.rig import AXES, AnySignal, Bump, Chirp, DriveFile, RoughRoad, Sine, Step
from game.shaker.signals import KINDS, Curve, channels_in
from game.teaching.graphs import lines_of
from game.ui.app.file_dialog import FileDialog
from game.ui.shaker.bench import Bench
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.graph import graph
from game.ui.toolkit.widgets import button, choice, stepper, text
from game.words import tr, tr_later

_KINDS: dict[str, tuple[str, Any]] = {
    "none": (tr_later("None"), None),
    "road": (tr_later("Road"), RoughRoad),
    "bump": (tr_later("Bump"), Bump),
    "sine": (tr_later("Sine"), Sine),
    "sweep": (tr_later("Sweep"), Chirp),
    "step": (tr_later("Step"), Step),
    "file": (tr_later("File"), None),
}
_NUMBERS = {  # label, unit, step
    "frequency": (tr_later("Frequency"), "Hz", 0.02),
    "start_frequency": (tr_later("From"), "Hz", 0.02),
    "end_frequency": (tr_later("To"), "Hz", 0.1),
    "phase": (tr_later("Phase"), "°", 1),
    "at": (tr_later("At"), "s", 0.01),
    "rise_time": (tr_later("Rises in"), "s", 0.001),
    "height": (tr_later("Height"), "m", 0.001),
    "length": (tr_later("Length"), "m", 0.01),
    "x_scale": (tr_later("Time scale"), "", 0.001),
    "x_offset": (tr_later("Time offset"), "s", 0.01),
    "y_scale": (tr_later("Value scale"), "", 0.001),
}
_USUAL = {"length": 0.01, "acceleration": 2.0, "force": 1000.0, "moment": 300.0}
_UNITS = {
    "length": ("m", "mm", "in"),
    "acceleration": ("m/s²", "g"),
    "force": ("N", "kN", "lbf"),
    "moment": ("N m", "N mm"),
}

Setter = Callable[[AnySignal | None], None]


def usual_signal(name: str, kind: str) -> AnySignal:
    part = _KINDS[name][1]
    return made(part, kind=name, **({"amplitude": _USUAL[kind]} if "amplitude" in part.model_fields else {}))


def change_signal_type(bench: Bench, signal_type: str) -> None:
    """Signals of the old type would mean nothing, so a sine takes their place."""
    posts = bench.rig.posts and tuple(changed(each, **dict.fromkeys(AXES)) for each in bench.rig.posts)
    signal, forces = usual_signal("sine", KINDS[signal_type]), {}
    if signal_type == "force":
        signal = changed(signal, frequency=8)
        forces = {"coupling": "spindle", "add_wheel_reactions": True, "restraint": "soft"}
    bench.change(signal_type=signal_type, signal=signal, posts=posts, **forces)


def signal_fields(
    bench: Bench, signal: AnySignal | None, kind: str, set_to: Setter, curve: Curve | None
) -> None:
    gui, now = bench.gui, signal.kind if signal else "none"
    offered = {
        name: tr(label)
        for name, (label, _) in _KINDS.items()
        if kind == "length" or name not in ("road", "bump")
    }
    if (picked := choice(gui, "signal", offered, now, columns=4)) == "file" != now:
        choose_file(bench, kind, set_to)
    elif picked != now:
        set_to(None if picked == "none" else usual_signal(picked, kind))
    if signal is None:
        return
    edits = _file_fields(bench, signal, kind, set_to) if isinstance(signal, DriveFile) else {}
    numbers = _NUMBERS | {
        name: (label, SI[kind], _USUAL[kind] / 100)
        for name, label in (("amplitude", tr_later("Amplitude")), ("y_offset", tr_later("Value offset")))
    }
    for name in (name for name in type(signal).model_fields if name in numbers):
        label, unit, step = numbers[name]
        edits[name] = fields.number(gui, label, getattr(signal, name), unit, step, None)
    if isinstance(signal, RoughRoad | Bump):
        edits["speed"] = fields.speed(gui, bench.shell.settings.units, tr_later("Speed"), signal.speed, 0.5)
    if isinstance(signal, RoughRoad):
        text(gui, tr("Its ISO 8608 class, from smooth to rough"), theme.MUTED, theme.SMALL)
        edits["grade"] = choice(
            gui,
            "grade",
            {each: each.upper() for each in "abcdefgh"},
            str(signal.grade),
        )
    if edits := {name: value for name, value in edits.items() if value not in (None, getattr(signal, name))}:
        try:
            set_to(changed(signal, **edits))
        except CrashlabError as error:
            bench.problem = str(error)
    if curve:
        unit = SI["length" if kind == "acceleration" else kind]
        graph(
            gui,
            "signal",
            complex(imgui.get_content_region_avail().x, 140),
            ("s", unit),
            lines_of(curve.times, {"post": curve.values}, lambda _: tr("what the post does")),
        )


def choose_file(bench: Bench, kind: str, set_to: Setter) -> None:
    bench.files = FileDialog(
        bench.shell.settings,
        tr("Choose a drive file"),
        SUFFIXES,
        lambda path: use_file(bench, kind, set_to, path),
    )


def use_file(bench: Bench, kind: str, set_to: Setter, path: Path) -> None:
    """It takes the first channel of the right kind. The first file sets the data directory and the end time.

    If it has only another kind, the rig is set up for that kind, with the file under every wheel.
    """
    with bench.shell.reporting():
        channels = channels_in(path)
        held = [name for name, each in KINDS.items() if any(size_of(own.unit, each) for own in channels)]
        if held and kind == KINDS[bench.rig.signal_type] and bench.rig.signal_type not in held:
            change_signal_type(bench, held[0])
            kind, set_to = KINDS[held[0]], lambda new: bench.change(signal=new)
            if kind == "force":  # measured forces hold the weight already, and push a free body off the rig
                bench.change(restraint="hard", add_wheel_reactions=False)
        if '"file"' not in bench.rig.model_dump_json():
            lasts = min(max(round(float(channels[0].times[-1]), 2), 1.0), 600)
            bench.change(data_directory=str(path.parent), end_time=lasts)
        folder = Path(bench.rig.data_directory)
        name = path.relative_to(folder) if path.is_relative_to(folder) else path
        number = next((at for at, each in enumerate(channels, 1) if size_of(each.unit, kind)), 1)
        set_to(made(DriveFile, kind="file", file=name.as_posix(), channel=number))


def _file_fields(bench: Bench, signal: DriveFile, kind: str, set_to: Setter) -> dict[str, Any]:
    gui, width, edits = bench.gui, imgui.get_content_region_avail().x, dict[str, Any]()
    if button(
        gui,
        "drive file",
        f"{icons.OPEN}  {gui.shortened(signal.file, width - 60, theme.SMALL)}",
        width=width,
        height=28,
    ):
        choose_file(bench, kind, set_to)
    with suppress(CrashlabError):  # the run says what is wrong
        channels = channels_in(Path(bench.rig.data_directory, signal.file))
        names = [each.name for each in channels]
        now = (
            min(signal.channel, len(names)) - 1
            if isinstance(signal.channel, int)
            else names.index(signal.channel)
            if signal.channel in names
            else 0
        )
        labels = [
            f"{each.name}, {each.unit}" if each.unit else tr("{channel}, no unit").format(channel=each.name)
            for each in channels
        ]
        if (picked := stepper(gui, "channel", labels, now, width)) != now:
            edits["channel"] = picked + 1
        if signal.unit or not size_of(channels[now].unit, kind):
            text(gui, tr("Read it as"), theme.MUTED, theme.SMALL)
            edits["unit"] = (
                choice(gui, "unit", {each: each for each in _UNITS[kind]}, signal.unit or "") or None
            )
    return edits

"""Line graphs. Each line has its own marker and its name in the legend, so colour is not the only signal."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from imgui_bundle import imgui, implot

from game.colours import Rgb
from game.formats.wording.ticks import ticks
from game.formats.wording.units import Units
from game.teaching.graphs import Line, Note
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui, Rect, as_place, vec
from game.ui.toolkit.imgui_versions import styled
from game.words import decimal_mark, tr

_MARKS, _SHAPES = 7, 5  # on each line; kinds of them
_GAP = np.array([complex(np.nan, np.nan)])
_STILL = (
    implot.Flags_.no_menus
    | implot.Flags_.no_box_select
    | implot.Flags_.no_mouse_text
    | implot.Flags_.no_frame
)


def _type_for(size: complex) -> float:
    """A graph that fills the screen is read from the back of the room."""
    return min(max(size.real / 55, theme.SMALL - 1), theme.HEADING)


def _plot(
    gui: Gui, name: str, size: complex, axes: tuple[str, str], by_ratio: bool = False, flags: int = 0
) -> Iterator[None]:
    """Use as `for _ in _plot(...)`."""
    low = as_place(imgui.get_cursor_screen_pos())
    gui.rects[f"graph:{name}"] = Rect(low, low + size)
    imgui.push_font(gui.fonts[False], _type_for(size))
    margin = 0.0 if by_ratio else 0.02  # it is linear, and would take a logarithmic axis below zero
    implot.push_style_var(implot.StyleVar_.fit_padding, imgui.ImVec2(margin, 0.06))
    if implot.begin_plot(f"##{name}", vec(size), _STILL | flags):
        fixed = implot.AxisFlags_.auto_fit | implot.AxisFlags_.no_highlight
        implot.setup_axes(gui.fonts.legible(axes[0]), gui.fonts.legible(axes[1]), fixed, fixed)
        if by_ratio:
            implot.setup_axis_scale(implot.ImAxis_.x1, implot.Scale_.log10)
        _write_figures_locally(gui, name, size, by_ratio)
        above = implot.LegendFlags_.no_buttons | implot.LegendFlags_.outside | implot.LegendFlags_.horizontal
        implot.setup_legend(implot.Location_.north, above)
        yield
        gui.plot_limits[name] = implot.get_plot_limits()
        implot.end_plot()
    implot.pop_style_var()
    imgui.pop_font()


def _write_figures_locally(gui: Gui, name: str, size: complex, by_ratio: bool) -> None:
    """ImPlot writes only decimal points. It fits its axes as it draws, so these are the last frame's."""
    if decimal_mark() != "." and (limits := gui.plot_limits.get(name)):
        for axis, span, most, ratios in (
            (implot.ImAxis_.x1, limits.x, size.real // 55, by_ratio),
            (implot.ImAxis_.y1, limits.y, size.imag // 40, False),
        ):
            if len(marks := ticks(span.min, span.max, int(min(max(most, 4), 12)), ratios)) > 1:
                implot.setup_axis_ticks(axis, list(marks), list(marks.values()))


def graph(
    gui: Gui,
    name: str,
    size: complex,
    axes: tuple[str, str],
    lines: Sequence[Line],
    cursor: float | None = None,
    by_ratio: bool = False,
    notes: Sequence[Note] = (),
) -> float | None:
    """Returns the x that the mouse is held down on."""
    held = None
    for _ in _plot(gui, name, size, axes, by_ratio):
        for index, line in enumerate(lines):
            x, y = np.ascontiguousarray(line.x, float), np.ascontiguousarray(line.y, float)
            # ImPlot would hide whatever follows "##" in a name.
            name = gui.shortened(line.name, size.real / len(lines) - 26, _type_for(size))
            label = f"{name.replace('#', '# ')}##{index}"
            colour = readable(line.colour)
            implot.plot_line(label, x, y, styled(colour, weight=_type_for(size) / 6.5))
            some = slice(index, None, max(1, len(x) // _MARKS))
            marks = styled(colour, marker=index % _SHAPES, size=3.5)
            implot.plot_scatter(label, x[some].copy(), y[some].copy(), marks)
        if notes:
            look = styled(theme.SKY, flags=implot.ItemFlags_.no_fit)
            implot.plot_inf_lines("##notes", np.array([each.x for each in notes]), look)
        if cursor is not None:
            look = styled(theme.ACCENT, flags=implot.ItemFlags_.no_fit)
            implot.plot_inf_lines("##cursor", np.array([cursor]), look)
        for index, note in enumerate(notes):
            _note(gui, note, index, lines[0].y[-1] < lines[0].y[0])
        if implot.is_plot_hovered() and imgui.is_mouse_down(0):
            held = implot.get_plot_mouse_pos().x
    return held


def _note(gui: Gui, note: Note, index: int, is_falling: bool) -> None:
    """The first is written before its moment and the rest after theirs, where the lines leave room."""
    low, size = as_place(implot.get_plot_pos()), as_place(implot.get_plot_size())
    down = 0.2 * index - 0.1 if index else 0.85
    place = complex(
        implot.plot_to_pixels(note.x, 0).x, low.imag + size.imag * (down if is_falling else 1 - down)
    )
    half = gui.measure(note.words, theme.SMALL, True) / 2 + 6 + 1j
    middle = place + half.real * (1 if index else -1)
    middle = complex(min(max(middle.real, low.real + half.real), (low + size - half).real), middle.imag)
    painter = implot.get_plot_draw_list()
    painter.add_rect_filled(vec(middle - half), vec(middle + half), theme.packed(theme.SKY), 4)
    gui.write(painter, middle, note.words, theme.NIGHT, theme.SMALL, True, 0.5 + 0.5j)


def plan(
    gui: Gui, size: complex, lines: Iterable[np.ndarray], faint: Iterable[np.ndarray], units: Units
) -> None:
    """Places on the ground, to one scale both ways."""
    axes = (
        tr("east, {unit}").format(unit=units.length_unit),
        tr("north, {unit}").format(unit=units.length_unit),
    )
    for _ in _plot(gui, "plan", size, axes, flags=implot.Flags_.equal | implot.Flags_.no_legend):
        for group, colour, weight in ((faint, theme.MUTED, 1.0), (lines, theme.ACCENT, 2.0)):
            # A gap between each and the next lets one call draw them all.
            places = (
                np.concatenate([[], *(part for each in group for part in (each, _GAP))]) * units.per_metre
            )
            if len(places):
                look = styled(colour, weight)
                implot.plot_line(f"##{weight}", places.real.copy(), places.imag.copy(), look)


def bar_graph(gui: Gui, size: complex, axes: tuple[str, str], edges: np.ndarray, counts: np.ndarray) -> None:
    for _ in _plot(gui, "bars", size, axes):
        if len(counts):
            look = styled(theme.ACCENT)
            implot.plot_bars(
                "##bars", (edges[1:] + edges[:-1]) / 2, counts.astype(float), 0.9 * edges[1], look
            )


def outcome_map(
    gui: Gui, size: complex, axes: tuple[str, str], points: np.ndarray, crashes: np.ndarray
) -> int | None:
    """Crosses for crashes and dots for the rest. Returns the one that was clicked."""
    picked = None
    for _ in _plot(gui, "map", size, axes):
        for label, own, colour, shape, size_of_mark in (
            (tr("crash"), crashes, theme.DANGER, implot.Marker_.cross, 3.0),
            (tr("no crash"), ~crashes, theme.SAFE, implot.Marker_.square, 1.6),
        ):
            look = styled(colour, marker=shape, size=size_of_mark)
            implot.plot_scatter(label, points[own, 0].copy(), points[own, 1].copy(), look)
        if implot.is_plot_hovered() and imgui.is_mouse_clicked(0):
            mouse = implot.get_plot_mouse_pos()
            picked = int(
                np.hypot(*((points - (mouse.x, mouse.y)) / (np.ptp(points, axis=0) + 1e-9)).T).argmin()
            )
    return picked


def readable(paint: Rgb) -> Rgb:
    """Black paint would not show on a dark panel."""
    return paint if max(paint) > 0.4 else theme.MUTED

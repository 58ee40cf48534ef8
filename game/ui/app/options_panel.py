"""The switches for components and gizmos, the units and the size of the interface."""

from contextlib import suppress
from typing import Any

from imgui_bundle import imgui

from game.catalogues import NAMES, language_files, start_language
from game.components import COMPONENTS
from game.formats.wording.units import UnitSystem
from game.ui.app.settings import Settings
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.widgets import button, choice, drop_down, switch, text
from game.words import is_english, tr, tr_later

WIDTH, _OWN_LANGUAGE = 440.0, "my-language"


def options_panel(gui: Gui, settings: Settings, at_the_start: bool = False) -> bool:
    """Returns whether a component was switched. What changes the levels is offered only `at_the_start`."""
    before = settings.model_copy(deep=True)
    half = (WIDTH - 2 * theme.PADDING) / 2
    imgui.begin_child("components", (half - 26, 0), imgui.ChildFlags_.auto_resize_y)
    text(gui, tr("Components"), theme.MUTED, theme.SMALL)
    for kind in COMPONENTS:
        on = kind.id not in settings.switched_off
        if switch(gui, f"switch:{kind.id}", tr(kind.title), on, tr(kind.description)) != on:
            settings.switched_off ^= {kind.id}
    imgui.end_child()
    imgui.same_line(0, 18)
    imgui.begin_group()
    text(gui, tr("Show"), theme.MUTED, theme.SMALL)
    settings.gizmos = switch(
        gui, "switch:gizmos", tr("Gizmos"), settings.gizmos, tr("Downforce points, as red spheres")
    )
    settings.captions = switch(
        gui, "switch:captions", tr("Captions"), settings.captions, tr("The lesson's story")
    )
    settings.sound_captions = switch(
        gui, "switch:sound_captions", tr("Captions for sounds"), settings.sound_captions
    )
    settings.reduced_motion = switch(
        gui,
        "switch:reduced_motion",
        tr("Reduced motion"),
        settings.reduced_motion,
        tr("No camera shake or glides"),
    )
    text(gui, tr("Fade out anyone who is hit"), theme.MUTED, theme.SMALL)
    times: dict[Any, str] = {"never": tr("Never"), "presenting": tr("Present"), "always": tr("Always")}
    tip = tr("Or thrown out of a vehicle. Always includes videos and pictures.")
    settings.fades_people = choice(gui, "fades", times, settings.fades_people, tip)
    text(gui, tr("Units"), theme.MUTED, theme.SMALL)
    units: dict[UnitSystem, str] = {"metric": "km/h, m", "uk": "mph, m", "us": "mph, ft"}
    settings.unit_system = choice(gui, "units", units, settings.unit_system)
    text(gui, tr("Interface size"), theme.MUTED, theme.SMALL)
    sizes = {0.85: tr("Small"), 1.0: tr("Normal"), 1.3: tr("Large")}
    settings.scale = choice(gui, "scale", sizes, settings.scale)
    text(gui, tr("Quality"), theme.MUTED, theme.SMALL)
    levels: dict[Any, str] = {
        "auto": tr("Auto"),
        "low": tr("Low"),
        "standard": tr("Standard"),
        "high": tr("High"),
    }
    settings.quality = choice(
        gui, "quality", levels, settings.quality, tr("Auto lowers it if frames are slow"), columns=2
    )
    imgui.end_group()
    if at_the_start:
        _place(gui, settings)
    if settings != before:
        settings.save()
    return settings.switched_off != before.switched_off


def _place(gui: Gui, settings: Settings) -> None:
    imgui.separator()
    languages = {"": tr("As the system")} | {
        code: NAMES.get(code, code) for code in ("en", *language_files())
    }
    settings.language = drop_down(gui, tr_later("Language"), languages, settings.language)
    if not is_english():
        text(gui, tr("The bundled translations are model-translated."), theme.MUTED, theme.SMALL, wrap=True)
    _own_language(gui)
    tip = tr("Mirrors every level and every drive")
    settings.keeps_left = switch(gui, "switch:keeps_left", tr("Traffic keeps left"), settings.keeps_left, tip)


def _own_language(gui: Gui) -> None:
    if _OWN_LANGUAGE in language_files():
        words = tr("Translate {file}, and then choose it above.")
        text(gui, words.format(file=language_files()[_OWN_LANGUAGE]), theme.MUTED, theme.SMALL, wrap=True)
    elif button(gui, "add language", tr("Add a language"), height=26):
        with suppress(OSError):  # an account with nowhere to keep it
            start_language(_OWN_LANGUAGE)

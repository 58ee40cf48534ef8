"""The interface's type: Roboto with icons, and the system's fonts for the scripts that Roboto lacks."""

import re
from pathlib import Path

import imgui_bundle
import pygame.sysfont
from imgui_bundle import imgui

from game.ui.theme import BODY

_BUNDLED = Path(imgui_bundle.__file__).parent / "assets" / "fonts"
_OTHER_SCRIPT = re.compile("[\u0530-\u1dff\u2e80-\ud7ff\uf900-\U0010ffff]")
# The first of each group that is installed: Chinese and Japanese, Korean, Indic, Thai, and most others.
_FALLBACKS = (
    "microsoftyahei,hiraginosansgb,notosanscjksc,notosanscjkjp,wenquanyimicrohei,droidsansfallback",
    "malgungothic,applesdgothicneo,nanumgothic",
    "nirmalaui,notosansdevanagari,lohitdevanagari",
    "leelawadeeui,notosansthai,garuda",
    "segoeui,arialunicodems,dejavusans,freesans",
)


class Fonts:
    """Index it with whether the type is bold."""

    def __init__(self) -> None:
        self._faces = _load([])
        self._needs_more = self._has_more = False

    def __getitem__(self, bold: bool) -> imgui.ImFont:
        return self._faces[bold]

    def legible(self, text: str) -> str:
        """Text that is safe to draw. A file's name may hold bytes that are no characters at all."""
        if text.isascii():
            return text
        self._needs_more = self._needs_more or bool(_OTHER_SCRIPT.search(text))
        return text.encode(errors="replace").decode()

    def update(self) -> None:
        """Call between frames. System fonts are large and slow to find, so they wait until needed."""
        if self._needs_more and not self._has_more:
            self._has_more = True
            self._faces = _load([path for names in _FALLBACKS if (path := pygame.sysfont.match_font(names))])


def _load(fallbacks: list[str]) -> list[imgui.ImFont]:
    io, merged, faces = imgui.get_io(), imgui.ImFontConfig(), []
    merged.merge_mode = True
    for weight in ("Regular", "Bold"):
        faces.append(io.fonts.add_font_from_file_ttf(str(_BUNDLED / "Roboto" / f"Roboto-{weight}.ttf"), BODY))
        io.fonts.add_font_from_file_ttf(
            str(_BUNDLED / "Font_Awesome_6_Free-Solid-900.otf"), BODY * 0.9, merged
        )
        for path in fallbacks:
            io.fonts.add_font_from_file_ttf(path, BODY, merged)
    io.font_default = faces[0]
    return faces

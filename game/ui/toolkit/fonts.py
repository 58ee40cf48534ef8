"""The interface's type."""

from imgui_bundle import imgui

from game.typefaces import BOLD, ICONS, OTHER_SCRIPT, REGULAR, system_fonts
from game.ui.toolkit.theme import BODY


class Fonts:
    """Index it with whether the type is bold."""

    def __init__(self) -> None:
        self._faces = _load([])
        self._needs_more = self._has_more = False
        self._atlas = 0

    def __getitem__(self, bold: bool) -> imgui.ImFont:
        return self._faces[bold]

    def legible(self, text: str) -> str:
        """Text that is safe to draw. A file's name may hold bytes that are no characters at all."""
        if text.isascii():
            return text
        self._needs_more = self._needs_more or bool(OTHER_SCRIPT.search(text))
        return text.encode(errors="replace").decode()

    def update(self) -> None:
        """Call between frames. System fonts are large and slow to find, so they wait until needed."""
        if self._needs_more and not self._has_more:
            self._has_more = True
            self._faces = _load(system_fonts())

    def mend_sizes(self) -> None:
        """Call as a frame begins.

        Once ImGui has repacked its atlas, it may take one size for another, and draw new letters at that.
        Starting a size that it does not have puts it right.
        """
        if (atlas := imgui.get_io().fonts.tex_data.unique_id) != self._atlas:
            self._atlas = atlas
            for face in self._faces:
                face.get_font_baked(2 + atlas % 6)


def _load(fallbacks: list[str]) -> list[imgui.ImFont]:
    io, merged, faces = imgui.get_io(), imgui.ImFontConfig(), []
    merged.merge_mode = True
    for face in (REGULAR, BOLD):
        faces.append(io.fonts.add_font_from_file_ttf(str(face), BODY))
        io.fonts.add_font_from_file_ttf(str(ICONS), BODY * 0.9, merged)
        for path in fallbacks:
            io.fonts.add_font_from_file_ttf(path, BODY, merged)
    io.font_default = faces[0]
    return faces

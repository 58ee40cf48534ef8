"""The interface's colours, type sizes and spacing."""

from imgui_bundle import imgui, implot

from game.colours import Rgb, rgb

NIGHT, PANEL, RAISED, HOVER = rgb("#11161f"), rgb("#1a212d"), rgb("#2b3546"), rgb("#3b485e")
TEXT, MUTED = rgb("#f3f5f8"), rgb("#a3aebf")
ACCENT, DANGER, SAFE, SKY = rgb("#ffc233"), rgb("#ff6252"), rgb("#4fd68c"), rgb("#6cc4f5")
BODY, SMALL, HEADING = 16.0, 14.0, 22.0
ROUNDING, PADDING, GAP, MARGIN = 10.0, 12.0, 6.0, 14.0


def packed(colour: Rgb, opacity: float = 1.0) -> int:
    red, green, blue = colour
    return int(red * 255) | int(green * 255) << 8 | int(blue * 255) << 16 | int(opacity * 255) << 24


def apply_theme() -> None:
    style, part = imgui.get_style(), imgui.Col_
    style.window_rounding = style.popup_rounding = ROUNDING + 2
    style.frame_rounding = style.grab_rounding = style.child_rounding = 7
    style.window_border_size = style.popup_border_size = 0
    style.window_padding, style.item_spacing = imgui.ImVec2(PADDING, PADDING), imgui.ImVec2(GAP, GAP)
    style.frame_padding, style.window_min_size = imgui.ImVec2(8, 5), imgui.ImVec2(1, 1)
    style.font_size_base, style.scrollbar_size = BODY, 10
    for colour, opacity, parts in (
        (PANEL, 0.96, [part.window_bg]),
        (NIGHT, 1.0, [part.popup_bg]),
        (NIGHT, 0.0, [part.scrollbar_bg]),
        (TEXT, 1.0, [part.text]),
        (RAISED, 1.0, [part.frame_bg, part.header, part.separator]),
        (HOVER, 1.0, [part.frame_bg_hovered, part.frame_bg_active, part.header_hovered, part.header_active]),
        (
            HOVER,
            1.0,
            [part.scrollbar_grab, part.button, part.button_hovered, part.button_active, part.border],
        ),
        (ACCENT, 1.0, [part.nav_cursor]),
        (ACCENT, 0.4, [part.text_selected_bg]),
        (NIGHT, 0.6, [part.modal_window_dim_bg]),
    ):
        for each in parts:
            style.set_color_(each, imgui.ImVec4(*colour, opacity))
    plots = implot.get_style()
    plots.plot_padding, plots.fit_padding = imgui.ImVec2(2, 4), imgui.ImVec2(0, 0.15)
    for plot_part, colour, opacity in (
        (implot.Col_.plot_bg, NIGHT, 1.0),
        (implot.Col_.plot_border, NIGHT, 0.0),
        (implot.Col_.legend_bg, NIGHT, 0.7),
        (implot.Col_.legend_border, NIGHT, 0.0),
        (implot.Col_.axis_text, MUTED, 1.0),
        (implot.Col_.axis_grid, HOVER, 0.7),
    ):
        plots.set_color_(plot_part, imgui.ImVec4(*colour, opacity))

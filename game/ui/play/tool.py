"""A teaching tool: a button on the rail, and the panel that it opens."""

from typing import ClassVar

from game.ui.play.viewing import Viewing
from game.ui.toolkit import theme

WIDTH = 372.0
INNER = WIDTH - 2 * theme.PADDING - 12  # clear of a scroll bar


class Tool:
    id: ClassVar[str]
    title: ClassVar[str]  # from `tr_later`, as is the tip
    icon: ClassVar[str]
    key: ClassVar[str]
    tip: ClassVar[str]
    is_wide: ClassVar[bool] = False  # its panel lies along the foot of the picture, and not beside it

    def __init__(self, viewing: Viewing) -> None:
        self.viewing, self.gui = viewing, viewing.gui
        self.fills_screen = False

    def open(self) -> None:
        """Called when its button is pressed."""

    def draw(self) -> None:
        """The inside of its panel."""

"""What the editor's bars and keys can ask of its screen."""

from typing import Protocol

from game.ui.editor.filing import Filing
from game.ui.editor.pointer import Pointer
from game.ui.editor.tools.tool import Tool
from game.ui.editor.tour import Tour
from game.ui.editor.workspace import Workspace


class EditorCommands(Protocol):
    workspace: Workspace
    tools: dict[type[Tool], Tool]
    tool: Tool
    pointer: Pointer
    filing: Filing
    tour: Tour

    def pick_up(self, kind: type[Tool]) -> None: ...

    def watch(self) -> None: ...

    def go_home(self) -> None: ...

    def open_file(self) -> None: ...

"""Undo and redo. Scenarios share their unchanged parts, so a command simply holds its before and after."""

from typing import NamedTuple

from game.scenario.scenario import Scenario


class Command(NamedTuple):
    label: str
    before: Scenario
    after: Scenario


class History:
    def __init__(self, scenario: Scenario) -> None:
        self.committed = self.scenario = scenario  # they differ while a drag is under way
        self.done: list[Command] = []
        self.undone: list[Command] = []
        self.label = ""

    def preview(self, label: str, scenario: Scenario) -> None:
        """Shows a change. However many previews come before a commit, they make one step."""
        self.label, self.scenario = label, scenario

    def commit(self) -> None:
        if self.scenario is not self.committed and dict(self.scenario) != dict(self.committed):
            self.done.append(Command(self.label, self.committed, self.scenario))
            self.undone.clear()
            self.committed = self.scenario
        self.cancel()

    def cancel(self) -> None:
        self.scenario = self.committed

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())
            self.committed = self.scenario = self.undone[-1].before

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
            self.committed = self.scenario = self.done[-1].after

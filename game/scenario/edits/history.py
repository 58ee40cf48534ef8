"""Undo and redo. Scenarios share their unchanged parts, so a command simply holds its before and after."""

from typing import Generic, NamedTuple, TypeVar

from game.scenario.fields import Part

Edited = TypeVar("Edited", bound=Part)  # a scenario or a rig


class Step(NamedTuple):
    """What a change is called."""

    id: str = ""
    label: str = ""  # whole, and in the user's language


class Command(NamedTuple, Generic[Edited]):
    step: Step
    before: Edited
    after: Edited


class History(Generic[Edited]):
    def __init__(self, scenario: Edited) -> None:
        self.committed = self.scenario = scenario  # they differ while a drag is under way
        self.done: list[Command[Edited]] = []
        self.undone: list[Command[Edited]] = []
        self.step = Step()  # the latest that was previewed

    def preview(self, step: Step, scenario: Edited) -> None:
        """Shows a change. However many previews come before a commit, they make one step."""
        self.step = step
        self.scenario = scenario

    def commit(self) -> None:
        if self.scenario is not self.committed and dict(self.scenario) != dict(self.committed):
            self.done.append(Command(self.step, self.committed, self.scenario))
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

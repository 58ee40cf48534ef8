"""Making worksheets, handing out a case, and marking what comes back."""

import secrets
from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from typing import Any

from imgui_bundle import imgui

from game.classroom.cases import handout
from game.classroom.labs import LABS
from game.classroom.marking import Mark, marks_in, verdict_of, write_marks
from game.formats.storage.outputs import Kind, check_is_replaceable
from game.formats.storage.scenario_file import save_scenario
from game.scenario.file.library import cases
from game.scenario.file.translation import as_shown
from game.ui.app.errands import Errands
from game.ui.app.file_dialog import file_name
from game.ui.app.shell import Shell
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.table import table
from game.ui.toolkit.widgets import button, dialog, drop_down, text
from game.words import tr, tr_later


class HomeworkDesk:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._gui, self._errands = shell, shell.gui, Errands(shell)
        self.lab, self._count, self._case = next(iter(LABS)), 30, 0
        self.marks: list[Mark] | None = None

    def draw(self) -> None:
        gui, errands, width = self._gui, self._errands, imgui.get_content_region_avail().x
        text(
            gui, tr("On paper: each student gets other figures, and you get the key."), theme.MUTED, wrap=True
        )
        self.lab = drop_down(
            gui, tr_later("Topic"), {name: tr(each.title) for name, each in LABS.items()}, self.lab
        )
        self._count = round(
            fields.number(gui, tr_later("Students"), self._count, "", 1, (1, 500)) or self._count
        )
        if button(gui, "worksheets", f"{icons.FILE}  {tr('Make the worksheets')}", width=width, height=30):
            errands.save(
                tr("Make the worksheets"), file_name(tr(LABS[self.lab].title), ".html"), self._worksheets
            )
        imgui.separator()
        text(gui, tr("In Crashlab: hand out a case, or ask for a saved drive."), theme.MUTED, wrap=True)
        titles = {at: tr(each.scenario.title) for at, each in enumerate(cases())}
        self._case = drop_down(gui, tr_later("Case"), titles, self._case)
        if button(gui, "handout", f"{icons.INVESTIGATE}  {tr('Hand out the case')}", width=width, height=30):
            errands.save(tr("Hand out the case"), file_name(titles[self._case], ".json"), self._hand_out)
        if button(
            gui,
            "mark",
            f"{icons.HOMEWORK}  {tr('Mark a folder')}",
            colour=theme.ACCENT,
            width=width,
            height=30,
        ):
            errands.pick_folder(tr("Mark a folder"), self.mark)
        errands.say_what_was_saved()

    def _worksheets(self, path: Path) -> Generator[float, None, None]:
        from game.share.worksheets import key_beside, save_worksheets

        check_is_replaceable(key_beside(path), Kind.WORKSHEETS)
        units, seed = self._shell.settings.units, secrets.randbelow(10**6)
        yield from save_worksheets(LABS[self.lab], self._count, units, seed, path)
        self._errands.also_saved = key_beside(path)

    def _hand_out(self, path: Path) -> None:
        save_scenario(handout(as_shown(cases()[self._case].scenario, self._shell.settings.keeps_left)), path)

    def mark(self, folder: Path) -> None:
        show: Callable[[Any], None] = partial(setattr, self, "marks")
        self._errands.start(tr("Marking"), marks_in(folder, self._shell.settings.units), show)

    def dialogs(self) -> None:
        gui, marks = self._gui, self.marks
        if self._errands.dialogs() or marks is None:
            return
        for _ in dialog(gui, "marks", tr("Marks, out of 100"), min(gui.size.real - 60, 1150)):
            headings = tr("Name"), tr("Mark"), "", tr("Task"), tr("Remarks")
            rows = [
                (
                    each.name,
                    "" if each.score is None else str(each.score),
                    verdict_of(each),
                    each.task or each.file,
                    each.remark,
                )
                for each in marks
            ]
            colours = [
                theme.DANGER if each.score is None else theme.TEXT if each.passed else theme.ACCENT
                for each in marks
            ]
            if marks:
                table(
                    gui,
                    "marked",
                    headings,
                    rows,
                    min(22 * len(rows) + 40, gui.size.imag - 200),
                    colours=colours,
                )
            else:
                text(gui, tr("Nothing has been handed in here."))
            saves = button(
                gui, "marks:save", f"{icons.EXPORT}  {tr('Save the data as CSV')}", enabled=bool(marks)
            )
            imgui.same_line()
            if button(gui, "marks:close", tr("OK"), colour=theme.ACCENT, width=90) or imgui.is_key_pressed(
                imgui.Key.escape
            ):
                self.marks = None
            if saves:
                self._errands.save(
                    tr("Save the data"), file_name(tr("Marks"), ".csv"), partial(write_marks, marks)
                )
            if saves or self.marks is None:
                imgui.close_current_popup()

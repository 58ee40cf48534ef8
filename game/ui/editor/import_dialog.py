"""The preview of a map, a recorder table or a track, in which the user settles what was recognised."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from imgui_bundle import imgui

from game.analysis.background import in_background
from game.errors import CrashlabError
from game.importing.choices import Choices, Imported, Question
from game.importing.columns import Columns
from game.importing.globe import read_origin
from game.importing.roles import QUANTITIES, ROLE_WORDS, ROLES, UNITS, unit_name
from game.importing.source import Source
from game.render.cameras.framing import frame_map, frame_scene
from game.scenario.edits.history import Step
from game.scenario.edits.parts import Ref, changed
from game.teaching.graphs import Line
from game.ui.app.job import Job
from game.ui.editor.names import MODEL_NAMES
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.graph import graph, plan
from game.ui.toolkit.widgets import button, choice, dialog, drop_down, switch, text
from game.words import local_numbers, tr, tr_later, translated

_WIDTH, _FORM, _PICTURE, _NOTES = 940.0, 400.0, 310.0, 112.0
_MOST_NOTES = 30
_INKS = (theme.ACCENT, theme.SKY, theme.SAFE, theme.DANGER)


class ImportDialog:
    def __init__(self, workspace: Workspace, path: Path) -> None:
        self._workspace, self._gui, self._source = workspace, workspace.gui, Source(path)
        selected = workspace.selected_vehicle
        self.choices = Choices(
            vehicle=None if selected is None else workspace.scenario.vehicles[selected].id,
            shown=workspace.units,
        )
        self.imported: Imported | None = None
        self.problem, self._centre = "", ""
        self.job: Job | None = None
        self._tried: Choices | None = None
        self._columns: Columns | None = None

    def draw(self) -> bool:
        """Returns whether it is still open."""
        gui, accepted, cancelled = self._gui, False, False
        self._work()
        title = tr("Import {file}").format(file=self._source.path.name)
        for _ in dialog(gui, "import", gui.shortened(title, 700), _WIDTH):
            busy = imgui.get_io().want_text_input or imgui.is_popup_open("", imgui.PopupFlags_.any_popup_id)
            imgui.begin_child("form", (_FORM, _PICTURE + _NOTES))
            self._form()
            imgui.end_child()
            imgui.same_line(0, 18)
            imgui.begin_child("preview", (0, _PICTURE + _NOTES))
            self._preview()
            imgui.end_child()
            ready = self.imported is not None and self._tried == self.choices and not self.job
            colour = theme.ACCENT if ready else None
            accepted = button(
                gui, "import:accept", f"{icons.IMPORT}  {tr('Import')}", "", colour, 130, enabled=ready
            )
            imgui.same_line()
            cancelled = button(gui, "import:cancel", tr("Cancel"), width=110)
            cancelled |= imgui.is_key_pressed(imgui.Key.escape) and not busy
            if accepted or cancelled:
                imgui.close_current_popup()
        if accepted:
            self._accept()
        if cancelled and self.job:
            self.job.cancel()
        return not (accepted or cancelled)

    def _work(self) -> None:
        """Each settled change is imported afresh, away from the window's thread."""
        if not self.job and self._tried != self.choices and not imgui.is_any_item_active():
            scene, choices, self._tried = self._workspace.scenario, self.choices, self.choices
            work = in_background(lambda report: self._source.bring_into(scene, choices, report), 0.02)
            self.job = Job(tr("Reading"), work, self._show, 0.02)
        if self.job:
            try:
                self.job.step()
            except CrashlabError as error:
                self._refuse(error)
                if isinstance(error, Question) and (centre := error.centre):
                    self._centre = local_numbers(f"{centre.latitude:.5f}, {centre.longitude:.5f}")
                    self._choose(centre=centre)
            self.job = self.job if self.job.is_running else None

    def _show(self, imported: Imported) -> None:
        self.imported, self.problem = imported, ""

    def _refuse(self, error: CrashlabError) -> None:
        """The file's name is enough: its folder would crowd the cause out."""
        if error.source == str(self._source.path):
            error = error.found_in(self._source.path.name)
        self.imported, self.problem = None, str(error)

    def _accept(self) -> None:
        workspace, before = self._workspace, self._workspace.scenario
        assert self.imported
        scene = self.imported.scenario
        if not (before.title or workspace.document.path):
            scene = changed(scene, title=self._source.path.name.partition(".")[0][:200])
        workspace.do(Step("import", tr("import {file}").format(file=self._source.path.name)), lambda _: scene)
        new = len(scene.vehicles) > len(before.vehicles)
        workspace.select(Ref("vehicles", len(scene.vehicles) - 1) if new else workspace.selected)
        workspace.rig.goal = (
            frame_map(list(self.imported.lines.values())) if self._source.is_map else frame_scene(scene)
        )

    def _choose(self, **choices: Any) -> None:
        self.choices = replace(self.choices, **choices)

    def _form(self) -> None:
        if self._source.is_map:
            self._map_form()
            return
        table, sheets = self._source.table, self._source.sheets
        if sheets and len(sheets.names) > 1:
            shown = self.choices.sheet or (table.sheet if table else "")
            if (
                sheet := drop_down(self._gui, tr_later("Sheet"), {each: each for each in sheets.names}, shown)
            ) != shown:
                self._choose(sheet=sheet, kind=None, columns={}, units={}, only=(), event=None)
        if not table:
            self._columns = None
        elif not self._columns or self._columns.table is not table or self._columns.choices != self.choices:
            self._columns = Columns(table, self.choices)
        if self._columns and not self._columns.is_ciss:
            self._column_form(self._columns)
            imgui.separator()
        self._vehicle_form()

    def _map_form(self) -> None:
        gui, choices = self._gui, self.choices
        text(gui, tr("Side that traffic keeps to"), theme.MUTED)
        side = choices.traffic or (self.imported.scenario.traffic if self.imported else "")
        if (
            chosen := choice(gui, "import:traffic", {"left": tr("Left"), "right": tr("Right")}, side)
        ) != side:
            self._choose(traffic=chosen)
        imgui.spacing()
        text(
            gui, tr("For a part of the map, give its centre. A large map needs one."), theme.MUTED, wrap=True
        )
        if (
            typed := fields.words(gui, "centre", tr("Centre"), self._centre, tr("latitude, longitude"))
        ) is not None:
            self._centre = typed
        if imgui.is_item_deactivated_after_edit():
            try:
                self._choose(centre=read_origin(self._centre) if self._centre.strip() else None)
                self._tried = None
            except CrashlabError as error:
                self._refuse(error)
        if choices.centre and (
            far := fields.length(gui, self._workspace.units, tr_later("Radius"), choices.radius, 20, 5000)
        ):
            self._choose(radius=far)

    def _column_form(self, columns: Columns) -> None:
        gui, kinds = self._gui, {"recorder": tr("Speeds before a crash"), "track": tr("A track of places")}
        if (kind := choice(gui, "import:kind", kinds, columns.kind)) != columns.kind:
            self._choose(kind=kind)
        names: dict[int | None, str] = {None: tr("none")}
        names |= {at: each.name for at, each in enumerate(columns.table.headings)}
        unused = (
            {"x", "y", "heading"}
            if columns.at("latitude") is not None
            else {"latitude", "longitude"}
            if None not in (columns.at("x"), columns.at("y"))
            else set()
        )
        for role in (each for each in ROLES[columns.kind] if each not in unused):
            if (at := drop_down(gui, ROLE_WORDS[role].label, names, columns.at(role), 150)) != columns.at(
                role
            ):
                self._choose(columns=self.choices.columns | {role: at})
            if role in QUANTITIES and role != "y" and at is not None:
                imgui.same_line()
                quantity, unit = QUANTITIES[role], columns.unit(role)
                usual = {each: unit_name(each) for each in UNITS[quantity]}
                shown = columns.usual_name(role)
                tip = tr("Read as {unit}").format(unit=unit_name(unit)) if unit else ""
                if (chosen := choice(gui, f"unit:{role}", usual, shown, tip)) != shown:
                    self._choose(units=self.choices.units | {quantity: chosen})

    def _vehicle_form(self) -> None:
        gui, choices, names = self._gui, self.choices, self._source.names
        if len(names) > 1:
            which: dict[tuple[str, ...], str] = {(): tr("All of them")} | {(each,): each for each in names}
            if (only := drop_down(gui, tr_later("Take"), which, choices.only)) != choices.only:
                self._choose(only=only, event=None)
        if events := self._source.events:
            labels: dict[str | None, str] = {None: tr("The first")} | {each: each for each in events}
            self._choose(event=drop_down(gui, tr_later("Event"), labels, self.choices.event))
        vehicles: dict[str | None, str] = {None: tr("The one so named, or a new one")}
        vehicles |= {
            each.id: tr("{name}, of this scene").format(name=each.id)
            for each in self._workspace.scenario.vehicles
        }
        self._choose(vehicle=drop_down(gui, tr_later("Give to"), vehicles, choices.vehicle))
        if choices.vehicle is None:
            self._choose(model=drop_down(gui, tr_later("Model"), translated(MODEL_NAMES), choices.model))
        if not self._is_recorder:
            self._track_form()
        elif choices.vehicle is None:
            self._choose(
                steers_left=switch(
                    gui, "steers-left", tr("A positive angle steers left"), choices.steers_left
                )
            )

    def _track_form(self) -> None:
        gui, choices = self._gui, self.choices
        edits = {
            "tolerance": fields.length(
                gui, self._workspace.units, tr_later("Keys stay within"), choices.tolerance, 0.01, 19
            ),
            "start": fields.number(gui, tr_later("From"), choices.start or 0, "s", 0.5, (0, 1e6)),
            "end": fields.number(gui, tr_later("To"), choices.end or self._source.length, "s", 0.5, (0, 1e6)),
        }
        self._choose(**{name: value for name, value in edits.items() if value is not None})

    @property
    def _is_recorder(self) -> bool:
        return self._columns is not None and self._columns.kind == "recorder"

    def _preview(self) -> None:
        gui, imported, units = self._gui, self.imported, self._workspace.units
        size = complex(imgui.get_content_region_avail().x, _PICTURE)
        if self.job and not imported:
            text(gui, tr("Reading…"), theme.MUTED)
        elif not imported:
            text(gui, f"{icons.WARNING}  {self.problem}", theme.ACCENT, wrap=True)
        elif self._is_recorder:
            lines = [
                Line(name, ink, np.real(each), np.imag(each) * units.per_metre_per_second)
                for (name, each), ink in zip(imported.lines.items(), _INKS)
            ]
            graph(gui, "import", size, (tr("s from the impact"), units.speed_unit), lines)
        else:
            plan(gui, size, imported.lines.values(), imported.faint, units)
        for note in imported.notes[:_MOST_NOTES] if imported else ():
            text(gui, note, theme.MUTED, theme.SMALL, wrap=True)

"""A file to bring in. It is read once, and can then be imported with one choice after another."""

from functools import cached_property
from pathlib import Path

from game.analysis.background import Report
from game.errors import CrashlabError
from game.formats.tables.table import Table, read_table
from game.importing import MAP_SUFFIXES, SUFFIXES
from game.importing.choices import Choices, Imported, picked
from game.importing.columns import Columns
from game.importing.sheets import Sheets
from game.importing.trial import trial_run
from game.scenario.scenario import Scenario
from game.words import tr


class Source:
    """Each kind imports its libraries when it is used, as they are slow to load."""

    def __init__(self, path: Path) -> None:
        name = path.name.lower()
        if not name.endswith(SUFFIXES):
            cause = tr("can't be imported; its name must end in one of {suffixes}")
            raise CrashlabError(cause.format(suffixes=", ".join(SUFFIXES)), source=path)
        self.path, self.is_map, self.is_gpx = path, name.endswith(MAP_SUFFIXES), name.endswith(".gpx")
        self.is_table = not (self.is_map or self.is_gpx)
        self.names: list[str] = []  # of its recordings or tracks, once they are known
        self.length = 0.0  # s of its tracks
        self.events: list[str] = []  # that a vehicle of it has to choose from
        self.sheets: Sheets | None = None
        self._sheet: str | None = None
        self.table: Table | None = None  # the last that was read

    def read_table(self, sheet: str | None = None) -> Table:
        if self.path.suffix.lower() == ".xlsx":
            self.sheets = self.sheets or Sheets(self.path)
            if sheet != self._sheet:
                self._sheet, self.table, self.names, self.events = sheet, None, [], []
            self.table = self.sheets.table(sheet)
        elif sheet is not None:
            raise CrashlabError(tr("is no workbook, so it has no sheets"), source=self.path)
        self.table = self.table or read_table(self.path)
        return self.table

    @cached_property
    def _gpx(self) -> dict:
        from game.importing.tracks.gpx import read_gpx

        return read_gpx(self.path)

    def bring_into(self, scenario: Scenario, choices: Choices, report: Report = lambda _: None) -> Imported:
        if self.is_map:
            from game.importing.maps.extract import with_map

            imported = with_map(scenario, self.path, choices, report)
            if scenario.vehicles:
                trial_run(str(self.path), imported.scenario)
            return imported
        if self.is_table and (columns := Columns(self.read_table(choices.sheet), choices)).kind == "recorder":
            return self._with_recordings(scenario, columns)
        from game.importing.tracks.table import tracks_in, with_tracks

        tracks = self._gpx if self.is_gpx else tracks_in(columns)
        self.events = []
        self.names, notes = list(tracks), [] if self.is_gpx else [columns.described()]
        times = [time for each in tracks.values() for time in each.times[[0, -1]].tolist()]
        self.length = max(times, default=0) - min(times, default=0)
        return with_tracks(scenario, str(self.path), tracks, notes, choices)

    def _with_recordings(self, scenario: Scenario, columns: Columns) -> Imported:
        from game.importing.recorders.approach import with_records
        from game.importing.recorders.events import by_vehicle, events_in
        from game.importing.recorders.table import read_records

        source, choices, events = str(self.path), columns.choices, events_in(columns)
        vehicles = by_vehicle(source, events, Choices())
        self.names = [
            events[names[0]].vehicle if names[0].startswith(f"{events[names[0]].vehicle}/") else names[0]
            for names in vehicles
        ]
        wanted = set(picked(source, list(events), choices, "recording"))
        several = (name for names in vehicles if len(names) > 1 for name in names if name in wanted)
        self.events = list(dict.fromkeys(events[name].label for name in several))
        return with_records(scenario, source, *read_records(columns, events), choices)

"""Marks a folder of handed-in files. Every mark is worked out afresh from what the student did."""

import os
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from game.analysis.background import finished
from game.arcade.drive_file import SavedDrive
from game.arcade.outing import HANDICAPS
from game.arcade.score import COSTS, score_of
from game.classroom.cases import Answer, fingerprint, true_speeds
from game.errors import CrashlabError
from game.formats.storage.part_file import kind_of, parse_part
from game.formats.tables.writing import write_texts
from game.formats.wording.units import Units
from game.scenario.file.library import cases
from game.scenario.file.loading import parse, read_json
from game.scenario.scenario import Scenario
from game.words import tr

MOST_FILES, PASS_MARK = 2000, 60
_CLOSE, _FAR = 0.08, 0.35  # shares by which a speed may be off, for full marks and for none
_SLOWEST = 5.0  # m/s; a lower speed has as much leeway as this


class Mark(NamedTuple):
    name: str
    score: int | None  # out of 100; None for a file that can't be marked
    task: str
    remark: str
    file: str

    @property
    def passed(self) -> bool:
        return self.score is not None and self.score >= PASS_MARK

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "score": self.score, "passed": self.passed} | self._asdict()


def marks_in(folder: Path, units: Units) -> Generator[float, None, list[Mark]]:
    """By name. A scenario in the folder is taken for the teacher's copy of a case, and is not marked."""
    if not os.path.isdir(folder):
        raise CrashlabError(tr("is not a folder"), source=folder)
    paths = sorted(each for each in folder.rglob("*.[jJ][sS][oO][nN]") if not each.name.startswith("._"))
    if len(paths) > MOST_FILES:
        raise CrashlabError(tr("has more than {most:,} files").format(most=MOST_FILES), source=folder)
    known, handed_in, marks = {fingerprint(each.scenario): each.scenario for each in cases()}, [], []
    for path in paths:
        try:
            data = read_json(path) if os.path.isfile(path) else None
            if kind_of(data) in ("drive", "answer"):
                handed_in.append(
                    (parse_part(SavedDrive if kind_of(data) == "drive" else Answer, data, path), path)
                )
            elif kind_of(data) != "lesson":
                known |= _teachers_copy(parse(data, str(path)))
        except CrashlabError as error:
            marks.append(_unmarked(error, path.stem, path, folder))

    def mark(work: Any, path: Path) -> Mark:
        name = " ".join(work.name.split()) or path.stem
        try:
            found = _drive(work) if isinstance(work, SavedDrive) else _answer(work, known, units)
            return Mark(name, *found, str(path.relative_to(folder)))
        except CrashlabError as error:
            return _unmarked(error, name, path, folder)

    threads = ThreadPoolExecutor(os.cpu_count())
    try:
        for number, each in enumerate([threads.submit(mark, *each) for each in handed_in], 1):
            marks.append(each.result())
            yield number / len(handed_in)
    finally:
        threads.shutdown(cancel_futures=True)
    return sorted(marks, key=lambda each: (each.name.casefold(), each.file))


def _teachers_copy(scenario: Scenario) -> dict[str, Scenario]:
    if (scenario.case and scenario.case.homework) or not scenario.has_evidence:
        raise CrashlabError(tr("is a scene, and not a saved drive or answer"))
    return {fingerprint(scenario): scenario}


def _unmarked(error: CrashlabError, name: str, path: Path, folder: Path) -> Mark:
    remark = ": ".join(filter(None, (error.place, error.cause)))
    return Mark(name, None, "", remark, str(path.relative_to(folder)))


def _drive(drive: SavedDrive) -> tuple[int, str, str]:
    score = score_of(finished(drive.replayed()).recording())
    remarks = [tr("crashed")] if score.crashed else [tr("Out of time")] if score.done < 1 else []
    remarks += [tr(COSTS[name]) for name in score.costs]
    handicap = [] if drive.handicap == "none" else [tr(HANDICAPS[drive.handicap])]
    return (score.total + 5) // 10, " · ".join([drive.route.title, *handicap]), ", ".join(remarks)


def _answer(answer: Answer, known: dict[str, Scenario], units: Units) -> tuple[int, str, str]:
    if answer.case not in known or not (truths := true_speeds(known[answer.case])):
        cause = tr('Put your own copy of the case "{title}" in this folder, to mark it.')
        raise CrashlabError(cause.format(title=answer.title))
    case, shares, remarks = known[answer.case], [], []
    for vehicle, truth in truths.items():
        given = None
        with suppress(IndexError):
            given = answer.speeds[vehicle]
        error = np.inf if given is None else abs(given - truth) / max(truth, _SLOWEST)
        shares.append(np.interp(error, (_CLOSE, _FAR), (1, 0)))
        said = "-" if given is None else units.speed(given)
        words = tr("{name}: {given}, but really {truth}")
        remarks.append(words.format(name=tr(case.vehicles[vehicle].id), given=said, truth=units.speed(truth)))
    return round(100 * float(np.mean(shares))), tr(case.title), "; ".join(remarks)


def write_marks(marks: list[Mark], path: Path) -> None:
    rows = (
        (
            each.name,
            "" if each.score is None else str(each.score),
            str(each.passed).lower(),
            each.task,
            each.remark,
            each.file,
        )
        for each in marks
    )
    write_texts(path, [("name", "score", "passed", "task", "remark", "file"), *rows])


def verdict_of(mark: Mark) -> str:
    if mark.score is None:
        return tr("not marked")
    return tr("passed") if mark.passed else tr("not yet")


def marks_text(marks: list[Mark]) -> str:
    if not marks:
        return tr("Nothing has been handed in here.")
    width = max(len(each.name) for each in marks)
    lines = (
        f"{each.name:{width}}  {'-' if each.score is None else each.score:>3}  {verdict_of(each):11}  "
        + " · ".join(filter(None, (each.task or each.file, each.remark)))
        for each in marks
    )
    return "\n".join("".join(each if each.isprintable() else " " for each in line) for line in lines)

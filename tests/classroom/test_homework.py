"""Handing out a case, and marking what comes back."""

import csv
import json

import pytest
from pytest import approx

import game
from benchmarks.players import driven
from game.analysis.background import finished
from game.arcade.drive_file import SavedDrive
from game.arcade.route import Route
from game.arcade.score import score_of
from game.classroom.cases import Answer, fingerprint, handout, true_speeds
from game.classroom.marking import marks_in, write_marks
from game.formats.storage.part_file import save_part
from game.formats.storage.scenario_file import save_scenario, scenario_text
from game.formats.wording.units import UNITS
from game.scenario.edits.parts import changed
from game.scenario.edits.roads import with_traffic
from game.scenario.file.loading import case_names


def marked(folder):
    return {each.name: each for each in finished(marks_in(folder, UNITS["metric"]))}


def hand_in(folder, case, name, share=1.0):
    truths = true_speeds(case)
    speeds = tuple(truths[at] * share if at in truths else None for at in range(len(case.vehicles)))
    answer = Answer(name=name, title=case.title, case=fingerprint(handout(case)), speeds=speeds)
    save_part(answer, folder / f"{len(list(folder.iterdir()))}.json")


@pytest.mark.parametrize("name", case_names())
def test_a_handout_keeps_the_evidence_and_tells_nothing_of_the_truth(name):
    case = game.load(name)
    given = game.parse(json.loads(scenario_text(handout(case))))
    assert [each.evidence for each in given.vehicles] == [each.evidence for each in case.vehicles]
    assert not given.case.reveal and not any(given.case.speeds.values()) and given.case.homework
    assert fingerprint(given) == fingerprint(case) == fingerprint(with_traffic(case, "left"))


def test_an_answer_is_marked_by_how_near_it_is(tmp_path):
    for name, share in (("right", 1.05), ("half", 1.215), ("wrong", 0.5)):
        hand_in(tmp_path, game.load("case-crossroads"), name, share)
    scores = {name: each.score for name, each in marked(tmp_path).items()}
    assert scores == {"right": 100, "half": approx(50, abs=1), "wrong": 0}


def test_a_teachers_own_case_is_marked_once_its_copy_is_in_the_folder(tmp_path):
    case = game.load("case-crossroads")
    case = changed(case, impact_point=changed(case.impact_point, x=case.impact_point.x + 0.1))
    hand_in(tmp_path, case, "student")
    save_scenario(handout(case), tmp_path / "handout.json")
    assert "your own copy" in marked(tmp_path)["student"].remark
    save_scenario(case, tmp_path / "mine.json")
    assert marked(tmp_path)["student"].score == 100


def test_drives_are_driven_again_a_bad_file_stops_nothing_and_names_stay_text(tmp_path):
    outing = driven(Route(short=True, seed=3), "careful")
    save_part(SavedDrive.of(outing, "=1+1"), tmp_path / "a.json")
    honest = json.loads((tmp_path / "a.json").read_text())
    (tmp_path / "b.JSON").write_text(json.dumps(honest | {"name": "idle", "moves": []}))
    (tmp_path / "c.json").write_text(json.dumps(honest | {"score": 1000}))
    (tmp_path / "d.json").write_text('{"kind": "drive", ')
    marks = marked(tmp_path)
    assert marks["=1+1"].score == (score_of(outing.recording()).total + 5) // 10 > 60 > marks["idle"].score
    assert marks["c"].score is None and "score" in marks["c"].remark and "line 1" in marks["d"].remark
    write_marks(list(marks.values()), tmp_path / "marks.csv")
    rows = list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [each[0] for each in rows] == ["name", "'=1+1", "c", "d", "idle"]

"""No command replaces a file that it did not make, unasked."""

import json
import shutil
import tempfile
from contextlib import suppress

import pytest
from PIL import Image
from typer.testing import CliRunner

import game
from benchmarks.scenes import car, scene
from game.cli.commands import app
from game.formats.storage.outputs import Kind, WouldReplace, check_is_replaceable
from game.formats.storage.saving import made_elsewhere
from tests.window import save_as

SCENE = {"duration": 0.5, "vehicles": [{"id": "car", "start": {"x": 0, "y": 0, "speed": 5}}]}
SMALL = "--size 64x36"
WRITERS = {
    "a.csv": "run scene.json --csv",
    "a.png": f"snapshot scene.json --at 0 {SMALL} -o",
    "a.mp4": f"video scene.json --to 0.1 {SMALL} -o",
    "a.gif": f"video scene.json --to 0.1 {SMALL} -o",
    "a.svg": "diagram scene.json -o",
    "a.html": "report scene.json -o",
}
DRIVE = "Time (s),z (mm)\n0,0\n0.05,1\n0.1,0\n"


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs in this process and in `tmp_path`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.cli.common.signal.signal", lambda *_: None)
    (tmp_path / "scene.json").write_text(json.dumps(SCENE))

    def run(line):
        result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
        assert result.exit_code == 0, result.output

    return run


def own_kinds(path):
    kinds = []
    for kind in Kind:
        with suppress(WouldReplace):
            check_is_replaceable(path, kind)
            kinds.append(kind)
    return kinds


@pytest.mark.parametrize("name", WRITERS)
def test_a_users_file_is_kept_until_asked_and_the_output_is_then_known_again(command, tmp_path, name):
    path = tmp_path / name
    if name in ("a.png", "a.gif"):
        Image.new("RGB", (8, 8)).save(path)
    else:
        path.write_text("t,id,x,y\n0,Crashlab report,1,2\n")
    before = path.read_bytes()
    with pytest.raises(game.CrashlabError, match=f"{name}: already exists.*--overwrite"):
        command(f"{WRITERS[name]} {name}")
    assert path.read_bytes() == before
    command(f"{WRITERS[name]} {name} --overwrite")
    assert len(own_kinds(path)) == 1
    if name != "a.html":  # which is slow
        command(f"{WRITERS[name]} {name}")
    if name == "a.gif":
        with Image.open(path) as picture:
            assert picture.n_frames == 2


def test_a_trace_replaces_neither_another_scenario_nor_ever_its_own(command, tmp_path):
    shutil.copy(tmp_path / "scene.json", tmp_path / "other.json")
    (tmp_path / "link.csv").hardlink_to(tmp_path / "scene.json")
    for ending in ("other.json", "scene.json --overwrite", "link.csv --overwrite"):
        with pytest.raises(game.CrashlabError):
            command(f"run scene.json --csv {ending}")
    assert {json.dumps(SCENE)} == {path.read_text() for path in tmp_path.glob("*.*")}


def test_an_empty_file_holds_nothing_to_lose(command, tmp_path):
    (tmp_path / "a.csv").touch()
    command("run scene.json --csv a.csv")
    assert (tmp_path / "a.csv").read_text().startswith("t,id,")


def test_the_shaker_never_replaces_its_drive_file_and_says_so_before_it_runs(command, tmp_path, monkeypatch):
    monkeypatch.setattr("game.shaker.run.shaken", None)
    (tmp_path / "body.csv").write_text(DRIVE)
    (tmp_path / "rig.json").write_text(json.dumps({"signal": {"file": "body.csv"}}))
    for option in ("", "--overwrite"):
        with pytest.raises(game.CrashlabError, match=r"body\.csv: is an input"):
            command(f"shake rig.json -o . {option}")
    with pytest.raises(game.CrashlabError, match=r"body\.csv: already exists"):
        command("shake sedan -o .")
    assert (tmp_path / "body.csv").read_text() == DRIVE and not (tmp_path / "report.html").exists()


def test_the_shaker_keeps_a_users_displacements_and_knows_all_its_own_files(command, tmp_path):
    (tmp_path / "run.csv").write_text("Time (s),z (g)\n" + "".join(f"{n / 200},{n % 5}\n" for n in range(80)))
    rig = {"signal_type": "acceleration", "signal": {"file": "run.csv"}, "end_time": 0.04}
    (tmp_path / "rig.json").write_text(json.dumps(rig))
    (mine := tmp_path / "run_z_disp.csv").write_bytes(measured := b"time (s),displacement (m)\n0,0\n1,0.1\n")
    with pytest.raises(game.CrashlabError, match=r"run_z_disp\.csv: already exists"):
        command("shake rig.json -o out")
    assert mine.read_bytes() == measured and not (tmp_path / "out").exists()
    command("shake rig.json -o out --overwrite")
    assert own_kinds(mine) == [Kind.DISPLACEMENT]
    assert own_kinds(tmp_path / "out" / "report.html") == [Kind.SHAKER_REPORT]
    assert [own_kinds(path) for path in (tmp_path / "out").glob("*.csv")] == [[Kind.SHAKER_TABLE]] * 6


def test_a_missing_folder_is_found_before_the_work_and_without_tempfile(command, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "_get_candidate_names", None)  # by which Windows would try for ever
    monkeypatch.setattr("game.simulation.simulation.simulate", None)
    with pytest.raises(game.CrashlabError, match="can't be written"):
        command("run scene.json --csv missing/a.csv")
    with (
        pytest.raises(game.CrashlabError, match="can't be written"),
        made_elsewhere(tmp_path / "no" / "a.mp4"),
    ):
        pass


def test_the_window_keeps_a_users_table_among_the_shakers_results(open_window, tmp_path):
    (folder := tmp_path / "work").mkdir()
    (folder / "report.html").write_text("mine")
    (folder / "body.csv").write_text(DRIVE)
    window = open_window(scene(car("a")), (800, 500), editing=True)
    for name in ("track:0", "garage", "shaker"):
        window.click(name)
        window.settle()
    window.drop(folder / "body.csv")
    window.click("export")
    save_as(window, folder)
    window.click("file:confirm")
    window.settle()
    assert "body.csv: is an input" in window.shell.problem
    assert {path.read_text() for path in folder.iterdir()} == {"mine", DRIVE}

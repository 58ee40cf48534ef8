"""The commands that export."""

from typer.testing import CliRunner

from game.cli.commands import app
from tests.cli.test_commands import crashlab
from tests.share.exports import Page, frames_of


def test_the_commands_make_each_kind_of_file(tmp_path, monkeypatch):
    monkeypatch.setattr("game.cli.common.signal.signal", lambda *_: None)
    video = "--size 160x90 --from 3 --to 3.5 --beside twin --follow blue --captions"
    done = crashlab("video", "red-light", "-o", tmp_path / "a.mp4", *video.split())
    assert (done.returncode, done.stderr) == (0, "")
    for command, name, more in (("diagram", "a.svg", []), ("report", "a.html", ["--units", "us"])):
        done = CliRunner().invoke(app, [command, "red-light", "-o", str(tmp_path / name), *more])
        assert (done.exit_code, done.stderr) == (0, "")
    assert len(frames_of(tmp_path / "a.mp4")[1]) == 15 and "37 mph" in Page(tmp_path / "a.html").text
    assert "must end in .mp4 or .gif" in crashlab("video", "red-light", "-o", tmp_path / "a.avi").stderr

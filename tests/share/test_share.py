"""Videos, stills, diagrams and reports, decoded again and measured."""

import re
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import imageio_ffmpeg
import numpy as np
import pygame
import pytest
from PIL import Image
from pytest import approx

import game
from benchmarks.scenes import car, scene
from game.formats.wording.units import UNITS
from game.render.cameras.views import Cut, Viewpoint
from game.share.diagram.scale_diagram import diagram
from game.share.film import Studio
from game.share.report import save_report
from game.share.video import save_video
from tests.cli.test_commands import crashlab
from tests.share.exports import TRICK, Page, film, short_crash
from tests.teaching.test_teaching import save_as
from tests.ui.test_window import SMALL

SVG = "{http://www.w3.org/2000/svg}"


def decoded(path, *options):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", path, *options, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def frames_of(path):
    reader = imageio_ffmpeg.read_frames(str(path))
    facts = next(reader)
    return facts, np.array(
        [np.frombuffer(each, np.uint8).reshape(*facts["size"][::-1], 3) for each in reader]
    )


@pytest.mark.parametrize("speed", [1, 0.5])
def test_a_video_has_the_right_length_and_bangs_at_the_contact(gl, tmp_path, speed):
    list(save_video(gl, film(), tmp_path / "a.mp4", Cut(0, 2, speed)))
    facts, frames = frames_of(tmp_path / "a.mp4")
    assert (len(frames), facts["fps"], facts["size"]) == (60 / speed, 30, (162, 92))
    assert (
        facts["codec"] == "h264" and facts["pix_fmt"].startswith("yuv420p") and facts["audio_codec"] == "aac"
    )
    sound = np.frombuffer(decoded(tmp_path / "a.mp4", "-f", "f32le"), "<f4").reshape(-1, 2)
    contact = game.simulate(short_crash()).collisions[0].start / speed
    assert len(sound) / 44_100 == approx(2 / speed, abs=0.03) and 0.5 < np.abs(sound).max() < 1
    assert (np.abs(sound).max(axis=1) > 0.4).argmax() / 44_100 == approx(contact, abs=1 / 30)
    assert (
        sound[4000:20_000, 0].std() > 1.1 * sound[4000:20_000, 1].std()
    )  # the striking car comes from the left


def test_a_gif_keeps_an_odd_size_and_true_speed_and_can_end_with_a_replay(gl, tmp_path):
    for name, replay, seconds in (("a.gif", False, 2), ("b.gif", True, 7)):
        list(save_video(gl, film(), tmp_path / name, replay=replay))
        with Image.open(tmp_path / name) as gif:
            assert gif.size == (161, 91) and gif.n_frames * gif.info["duration"] == 1000 * seconds


def test_a_cancelled_or_failed_export_leaves_the_earlier_file_alone(gl, tmp_path, monkeypatch):
    for export, name in ((save_video, "a.mp4"), (save_report, "a.html")):
        (tmp_path / name).write_text("earlier")
        work = export(gl, film(), tmp_path / name)
        next(progress for progress in work if progress > 0.3)
        work.close()
    monkeypatch.setattr("game.share.video._MP4", "-c:v no-such-encoder")
    with pytest.raises(game.CrashlabError, match=r"a\.mp4: the video encoder failed"):
        list(save_video(gl, film(), tmp_path / "a.mp4"))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "a.mp4": "earlier",
        "a.html": "earlier",
    }


def test_every_camera_light_and_weather_gives_its_own_picture(gl):
    films = [
        film(viewpoint=Viewpoint(view)) for view in ("orbit", "top", "chase", "driver", "witness", "director")
    ]
    films += [
        film(short_crash(**each)) for each in ({"light": "dusk"}, {"light": "night"}, {"visibility": 10})
    ]
    films += [film(short_crash(weather=each)) for each in ("rain", "snow")]
    films += [film(beside=short_crash()), film(titles=("clock", "speeds"))]
    stills = np.array([np.asarray(Studio(gl, each).still(0.1), float) for each in films])
    differences = np.abs(stills[:, None] - stills).mean(axis=(2, 3, 4))
    assert differences[~np.eye(len(films), dtype=bool)].min() > 1 and gl.error == "GL_NO_ERROR"


@pytest.mark.parametrize("name", ["stop-sign", "reversing-defensive", "roundabout"])
def test_the_director_never_jumps_and_the_shake_can_be_turned_off(name):
    run, director = game.simulate(game.load(name)), Viewpoint("director")
    cameras = [director.camera(run, time, 16 / 9) for time in np.arange(0, run.duration, 1 / 60)]
    assert np.linalg.norm(np.diff([tuple(each.eye) for each in cameras], axis=0), axis=1).max() < 3
    for impact in (each.start for each in run.collisions[:1]):
        shaken = [
            each.shaken(cameras[0], run, impact + 0.02) for each in (director, replace(director, steady=True))
        ]
        assert shaken[0] != shaken[1] == cameras[0] == director.shaken(cameras[0], run, impact + 1)


def test_the_diagram_is_to_scale_and_keeps_names_as_text():
    braking = scene(car(TRICK, speed=20, brake=1), title=TRICK)
    svg = ElementTree.fromstring(diagram(game.simulate(braking), UNITS["metric"]))
    texts = [each.text for each in svg.iter(f"{SVG}text")]
    assert texts.count(TRICK.replace("\x07", " ")) == 2 and {"N", "10 m", "0.5 s"} <= set(texts)
    per_metre = float(svg.find(f"{SVG}rect[@id='scale-bar']").get("width")) / 10
    skid = [float(x) for x in re.findall(r"([\d.]+),", svg.find(f".//{SVG}path[@id='skid-marks']").get("d"))]
    assert np.ptp(skid) / per_metre == approx(20**2 / (2 * 0.8 * 9.81) + 2.8, rel=0.01)  # with the wheelbase


def test_a_report_stands_alone_and_a_worksheet_holds_the_answers_back(gl, tmp_path):
    for name, worksheet in (("report.html", False), ("sheet.html", True)):
        list(save_report(gl, film(game.load("red-light")), tmp_path / name, worksheet))
    report, sheet = Page(tmp_path / "report.html"), Page(tmp_path / "sheet.html")
    assert len(report.sources) == 8 and all(
        each.startswith("data:") for each in report.sources + sheet.sources
    )
    assert "Whose fault" in sheet.text and "svg" in sheet.tags
    delta_v = game.simulate(game.load("red-light")).summary()["vehicles"]["blue"]["delta_v"]
    for answer in (UNITS["metric"].speed(delta_v), "The fault is red's", "Assumptions"):
        assert answer in report.text and answer not in sheet.text


def test_a_worksheet_gives_the_distraction_that_its_sums_need(gl, tmp_path):
    distracted = scene(car("a", speed=5, driver={"looks_away": [0, 2.5]}), duration=1)
    list(save_report(gl, film(distracted), tmp_path / "sheet.html", True))
    assert "looks away from 0 to 2.5 s" in Page(tmp_path / "sheet.html").text


@pytest.mark.parametrize("vehicles", [[], [car(TRICK, speed=5), car("_b", 9, 0)]], ids=len)
def test_a_title_in_a_report_stays_text(gl, tmp_path, vehicles):
    list(save_report(gl, film(scene(*vehicles, title=TRICK, description=TRICK)), tmp_path / "a.html"))
    page = Page(tmp_path / "a.html")
    assert "script" not in page.tags and TRICK[:-1] in page.text


def test_the_commands_make_each_kind_of_file(tmp_path):
    video = [
        "--size",
        "160x90",
        "--from",
        "3",
        "--to",
        "3.5",
        "--beside",
        "twin",
        "--follow",
        "blue",
        "--captions",
    ]
    for command, name, more in (
        ("video", "a.mp4", video),
        ("diagram", "a.svg", []),
        ("report", "a.html", ["--units", "us"]),
    ):
        done = crashlab(command, "red-light", "-o", tmp_path / name, *more)
        assert (done.returncode, done.stderr) == (0, "")
    assert len(frames_of(tmp_path / "a.mp4")[1]) == 15 and "37 mph" in Page(tmp_path / "a.html").text
    assert "must end in .mp4 or .gif" in crashlab("video", "red-light", "-o", tmp_path / "a.avi").stderr


def test_the_window_exports_with_progress_and_can_cancel(open_window, tmp_path):
    window = open_window(short_crash(), SMALL)
    viewing = window.screen.viewing
    window.click("tool:share")
    window.settle()
    window.click("share size:480")
    for kind in ("video", "gif", "picture", "diagram"):
        window.click(f"share:{kind}")
        save_as(window, tmp_path / "made")
        if kind == "video":
            assert 0 < viewing.job.progress < 1
            window.press(pygame.K_ESCAPE)
        while viewing.job.is_running:
            window.wait()
        window.frames(2)
    assert sorted(path.name for path in tmp_path.iterdir() if path.is_file()) == [
        "made.gif",
        "made.png",
        "made.svg",
    ]
    assert Image.open(tmp_path / "made.png").size == (853, 480)


def test_views_glide_a_witness_is_placed_and_the_director_replays(open_window):
    window = open_window(short_crash(), SMALL)
    screen, playback = window.screen, window.screen.playback
    window.click("play")
    eyes = []
    window.post(pygame.KEYDOWN, key=pygame.K_4, mod=0)
    for _ in range(12):
        window.frames(1, 0.1)
        eyes.append(screen.cameras.shown[0].eye.z)
    assert eyes[-1] == approx(1.26, abs=0.01) and eyes == sorted(eyes, reverse=True) and len(set(eyes)) > 6
    window.click("view:witness")
    window.click("view:witness")
    window.frames(6, 0.2)
    place = screen.cameras.shown[0].ground_at(300 + 450j, (window.gui.size.real, window.gui.size.imag))
    window.click(300 + 450j)
    window.frames(5, 0.2)
    assert tuple(screen.cameras.shown[0].eye) == approx((place.real, place.imag, 1.7), abs=0.1)
    window.press(pygame.K_6)
    window.click("restart")
    rates = []
    while playback.playing and len(rates) < 60:
        window.frames(1, 0.2)
        rates.append(playback.rate)
    assert rates[0] == 1 and rates.count(0.25) == approx(25, abs=2) and rates[-1] == 0 and playback.speed == 1


def test_a_twin_beside_a_replay_keeps_its_own_camera():
    director, twin = Viewpoint("director"), game.simulate(game.load("red-light-defensive"))
    assert director.camera(twin, 3, 1, True) == director.camera(twin, 3, 1, False)

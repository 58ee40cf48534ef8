"""Solving, sweeping, avoidability and the workings, against known answers."""

import json
import math

import numpy as np
import pygame
import pytest
from pytest import approx

import game
from benchmarks.scenes import car, scene
from benchmarks.solving import random_case
from game.analysis.background import finished
from game.analysis.reconstruction.by_hand.workings import workings
from game.analysis.reconstruction.fit import misses, score
from game.analysis.reconstruction.restaging import Restaging
from game.analysis.reconstruction.site_survey import Survey
from game.analysis.reconstruction.solver import Solver
from game.analysis.reconstruction.writing_back import applied
from game.analysis.what_if.avoidance import avoidance, could_avoid
from game.analysis.what_if.inputs import Inputs, Range, read_range
from game.analysis.what_if.sweep import Sweep, sweep
from game.formats.storage.scenario_file import scenario_data
from game.formats.wording.units import UNITS
from game.scenario.file.loading import case_names
from game.simulation.batch import to_rest
from tests.cli.test_commands import crashlab
from tests.physics.test_drivers import driving, standing
from tests.share.exports import Page
from tests.ui.test_window import SMALL
from tests.window import save_as

WALL = {"kind": "wall", "from": [22.1, -5], "to": [22.1, 5]}  # 20 m from the bumper
SLOWING = 0.8 * 9.81


def braking_for_the_wall():
    return scene(car("a", speed=10, brake=1), obstacles=[WALL])


@pytest.mark.parametrize("seed", [300, 301, 302])
def test_the_speeds_of_a_random_crash_are_found_from_its_rest_poses(seed):
    scenario, truths = random_case(seed)
    solution = Solver(scenario).solve()
    for found, truth in zip(solution.impact_speeds.values(), truths):
        assert found.best == approx(truth, rel=0.08) and found.low < truth < found.high < 1.8 * truth
    assert solution.verdict != "no_fit" and score(misses(game.simulate(solution.scenario))) > 0.85


@pytest.mark.parametrize("name", case_names())
def test_a_case_file_starts_wrong_and_its_reveal_fits(name):
    case = game.load(name)
    truth = applied(
        Restaging(case), {("speed", case.index_of(who)): speed for who, speed in case.case.speeds.items()}
    ).scenario
    assert not all(each.fits for each in misses(game.simulate(case))) and all(
        each.fits for each in misses(game.simulate(truth))
    )


def with_own_evidence(scenario, *names):
    """Each named vehicle's evidence is where it comes to rest."""
    data, found = scenario_data(scenario), game.simulate(scenario).summary()["vehicles"]
    for vehicle in (each for each in data["vehicles"] if each["id"] in names):
        vehicle["evidence"] = {
            "rest": {key: found[vehicle["id"]]["rest"][key] for key in ("x", "y", "heading")}
        }
    return game.parse(data)


def keyed(name, *keys, **more):
    return {"id": name, "keyframes": [dict(zip(("t", "x", "y", "speed"), each)) for each in keys], **more}


def rear_end(driver=None):
    ahead = keyed("ahead", (0, 0, 0, 15), (1, 15, 0, 15), (3, 30, 0, 0))
    return Restaging(scene(ahead, keyed("behind", (0, -18, 0), (8, 102, 0), driver=driver), duration=9))


@pytest.mark.parametrize("driver", [None, {}])
@pytest.mark.parametrize("speed", [0, 2])
def test_a_fit_keeps_its_speeds_when_the_car_ahead_had_nearly_stopped(driver, speed):
    fitted, notes = applied(rear_end(driver), {("speed", 0): speed, ("speed", 1): 12})
    run = game.simulate(fitted)
    assert [each["impact_speed"] for each in run.summary()["vehicles"].values()] == approx(
        [speed, 12], abs=0.3
    )
    assert run.tracks.velocity.real[0, 0] == approx(15, abs=0.5) and "straight approach for ahead" in notes[0]
    assert ("no reacting driver for behind" in notes[-1]) == (driver is not None)


def test_solving_leaves_alone_a_crash_that_has_no_evidence_and_a_driver_who_changes_nothing():
    green = keyed("green", (0, 100, -6), (2, 130, -6))
    red, blue = (
        keyed("red", (0, -60, 0), (8, 60, 0), driver={"looks_away": [0, 9]}),
        keyed("blue", (0, 0, -50), (8, 0, 46)),
    )
    pole = {"kind": "pole", "x": 120, "y": -6}
    case = with_own_evidence(scene(green, red, blue, obstacles=[pole], duration=12), "red", "blue")
    solution = Solver(case).solve()
    assert [each.best for each in solution.impact_speeds.values()] == approx([15, 12], rel=0.05)
    assert solution.scenario.vehicles[0] == case.vehicles[0] and solution.scenario.vehicles[1].driver
    assert score(misses(game.simulate(solution.scenario))) > 0.85 and not solution.notes


def test_a_car_that_hit_a_wall_can_be_tried_at_no_speed():
    crash = Restaging(scene(keyed("a", (0, 0, 0), (8, 160, 0)), obstacles=[WALL]))
    assert game.simulate(applied(crash, {("speed", 0): 0}).scenario).entities.dents.max() == 0


def test_a_fit_that_no_approach_leads_to_starts_at_the_impact():
    # At these speeds, the one ahead would have had to come from behind.
    fitted, (note,) = applied(rear_end(), {("speed", 0): 6, ("speed", 1): 9})
    found = [each["impact_speed"] for each in game.simulate(fitted).summary()["vehicles"].values()]
    assert "starts at the impact" in note and found == approx([6, 9], abs=0.3)
    with pytest.raises(game.CrashlabError, match="can't meet there"):
        applied(rear_end(), {("speed", 0): 12, ("speed", 1): 1})


@pytest.mark.parametrize("weather", ["clear", "rain", "snow"])
def test_the_throw_by_hand_brackets_the_launch_on_any_ground(weather):
    hit = scene(car("a", speed=10), car("man", 6, 0, 90, model="pedestrian"), weather=weather, duration=9)
    (throw,) = workings(Survey(Restaging(with_own_evidence(hit, "man"))), UNITS["metric"])
    launch = game.simulate(hit).summary()["vehicles"]["man"]["throw"]["launch_speed"]
    assert 0.97 * throw.speeds[0] < launch < 1.03 * throw.speeds[1]


def test_a_skid_that_ends_in_a_second_impact_gives_no_speed():
    hit = scene(car("a", 8, speed=15), car("b", 16), obstacles=[WALL])
    found = workings(Survey(Restaging(with_own_evidence(hit, "a", "b"))), UNITS["metric"])
    assert [each.title for each in found] == ["a: skid to stop", "b: skid to stop"]
    assert not found[1].speeds and "later impact, with wall" in found[1].steps[0]


def test_it_says_when_nothing_fits_and_when_the_evidence_cannot_decide():
    pair = [
        car("a", -5, 0, 0, 10, evidence={"rest": {"x": -10, "y": 25}}),
        car("b", evidence={"rest": {"x": 0, "y": 30}}),
    ]
    assert Solver(scene(*pair)).solve().verdict == "no_fit"
    vague = car("a", 19.9, speed=10, evidence={"rest": {"x": 20, "y": 0, "tolerance": 2}})
    assert Solver(scene(vague, obstacles=[WALL])).solve().undecided == ["a"]
    with pytest.raises(game.CrashlabError, match="evidence"):
        Solver(braking_for_the_wall())


def test_an_unknown_friction_widens_the_range():
    case = game.load("case-crossroads")
    known, unknown = (Solver(case, chosen).solve() for chosen in ((), ("friction",)))
    widths = [each.impact_speeds["red"].high - each.impact_speeds["red"].low for each in (known, unknown)]
    assert (
        widths[1] > 1.2 * widths[0]
        and unknown.others["", "friction"].low < 0.8 < unknown.others["", "friction"].high
    )


def test_the_workings_come_near_the_truth_without_the_files_speeds():
    def worked(name):
        return {
            each.title: each.speeds for each in workings(Survey(Restaging(game.load(name))), UNITS["metric"])
        }

    truths = list(game.load("case-crossroads").case.speeds.values())
    assert worked("case-crossroads")["Conservation of momentum"] == approx(truths, rel=0.1)
    assert worked("case-parked-car")["yellow: the skid before the impact"] == approx(
        [math.sqrt(12.5**2 + 2 * SLOWING * 21.5)], rel=0.06
    )
    least, most = worked("case-pedestrian")["walker: the throw"]
    assert least < 15 < most and worked("case-tree")["green: crush energy"] == approx([46 / 3.6], rel=0.2)


def test_the_share_that_crash_is_the_closed_forms_on_any_number_of_threads():
    one, three = (
        sweep(braking_for_the_wall(), Sweep([Range("a.speed", 10, 30)]), 1000, 7, threads)
        for threads in (1, 3)
    )
    assert one.crash_share == approx((30 - math.sqrt(2 * SLOWING * 20)) / 20, abs=0.005)
    assert one.as_json() == three.as_json() and one.sample == three.sample
    assert all(
        trial.impact_speed == approx(math.sqrt(speed**2 - 2 * SLOWING * 20), abs=0.3)
        for (speed,), trial in one.sample
        if speed > 19
    )


@pytest.mark.parametrize("name", ["red-light", "fog-pile-up", "unseen-motorcycle", "stop-sign-defensive"])
def test_stopping_a_run_once_all_is_still_changes_nothing(name):
    short, whole = to_rest(game.load(name)), game.simulate(game.load(name))
    assert short.mover_tracks[-1].position == approx(whole.mover_tracks[-1].position, abs=0.01)
    assert len(short.collisions) == len(whole.collisions) and (short.duration < whole.duration) == bool(
        len(whole.collisions)
    )


def test_any_number_can_be_varied_and_a_wrong_one_is_named():
    inputs = Inputs(game.load("red-light"))
    varied = inputs.with_values(
        {"red.spec.mass": 2000, "blue.reaction_time": 2, "wind.speed": 3, "red.speed": 20}
    )
    assert (varied.vehicles[0].figures.mass, varied.vehicles[1].driver.reaction_time, varied.wind.speed) == (
        2000,
        2,
        3,
    )
    assert game.simulate(varied).tracks.velocity.real[0, 0] == approx(20, abs=0.01)
    assert read_range("my car.speed = 72:36 km/h") == ("my car.speed", 10, 20)
    for text, cause in (
        ("rde.speed=1:2", 'mean "red"'),
        ("red.sped=1:2", 'mean "speed"'),
        ("friction=0:9", "at most 3"),
    ):
        with pytest.raises(game.CrashlabError, match=cause):
            inputs.check(read_range(text))


def test_avoidability_follows_the_stopping_formula():
    found = finished(
        avoidance(
            game.simulate(scene(driving(20), standing("it", "pedestrian", 90), visibility=40, duration=9)), 0
        )
    )
    room = 40 - 2.2  # from the eye to the bumper
    assert found.highest_speed == approx(7 * (math.sqrt(1.5**2 + 2 * room / 7) - 1.5), rel=0.02)
    assert found.latest_reaction == approx((room - 20**2 / 14) / 20, abs=0.03)


@pytest.mark.parametrize("sight", [40, 200])
def test_a_crash_elsewhere_does_not_change_what_a_driver_could_have_avoided(sight):
    own = driving(20) | {"driver": None}, standing("it", "pedestrian", 90)
    others = car("a", 0, 300, speed=10), car("b", 70, 300)
    alone, together = (
        finished(avoidance(game.simulate(scene(*own, *more, visibility=sight, duration=9)), 0))
        for more in ((), others)
    )
    assert together == alone and alone.latest_reaction and alone.watching_is_enough == (sight == 200)


def test_being_run_into_from_behind_does_not_hide_that_a_walker_could_be_spared():
    own = driving(20), standing("it", "pedestrian", 90)
    follower = keyed("follower", (0, -20, 0), (9, 160, 0), driver={"reaction_time": 1.3})
    alone, followed = (
        game.simulate(scene(*own, *more, visibility=40, duration=9)) for more in ((), [follower])
    )
    assert sorted(could_avoid(followed)) == [0, 2]
    found = [finished(avoidance(each, 0)).latest_reaction for each in (alone, followed)]
    assert found[1] is not None and 0 < found[1] <= found[0]


def test_at_a_lower_speed_the_car_ahead_brakes_as_hard_so_the_gap_must_cover_the_reaction():
    lead = keyed("lead", (0, 0, 0, 20), (2, 40, 0, 20), (2 + 20 / 7, 40 + 200 / 7, 0, 0))
    found = finished(avoidance(game.simulate(scene(driving(20, -20), lead, duration=14)), 0))
    assert found.highest_speed == approx((20 - 4.7) / 1.5, rel=0.05)


def test_avoidability_speaks_of_the_speed_near_the_crash():
    slowing = keyed("a", (0, 0, 0, 28), (8, 144, 0, 8), (20, 240, 0, 8), driver={"looks_away": [0, 16]})
    found = finished(avoidance(game.simulate(scene(slowing, standing("b", "sedan", 222), duration=25)), 0))
    assert found.speed == approx(8, abs=0.1) and found.highest_speed < 8


def test_the_driver_that_a_reversing_car_is_given_looks_behind():
    keys = [{"t": t, "x": -2 * t, "y": 0, "heading": 0} for t in (0, 10)]
    run = game.simulate(scene({"id": "a", "keyframes": keys}, standing("b", "sedan", -18), duration=12))
    assert finished(avoidance(run, 0)).watching_is_enough


def test_a_keyed_car_can_be_swept_from_a_standstill():
    crash = scene(keyed("a", (0, 0, 0), (8, 160, 0)), obstacles=[WALL])
    assert sweep(crash, Sweep([Range("a.speed", 0, 20)]), 20).crash_share == 1  # however slowly it gets there


def test_the_commands_solve_sweep_avoid_and_report(saved, tmp_path):
    found = json.loads(crashlab("solve", "case-tree", "--json", "-o", tmp_path / "best.json").stdout)[
        "vehicles"
    ]["green"]["impact_speed"]
    assert found["low"] < 46 / 3.6 < found["high"]
    assert game.simulate(game.load(tmp_path / "best.json")).summary()["vehicles"]["green"][
        "impact_speed"
    ] == approx(found["best"], abs=0.05)
    wall = saved(scenario_data(braking_for_the_wall()))
    done = json.loads(crashlab("sweep", wall, "--vary", "a.speed=20:30", "--runs", "50", "--json").stdout)
    assert (done["runs"], done["crash_share"]) == (50, 1) and "37 km/h" in crashlab(
        "avoid", "child-behind-van"
    ).stdout
    crashlab(
        "report", "case-parked-car", "-o", tmp_path / "a.html", "--vary", "yellow.speed=5:20", "--runs", "40"
    )
    text = Page(tmp_path / "a.html").text
    assert all(
        each in text
        for each in ("before its skid", "Conservation of momentum", "been avoided", "of 40 runs crash")
    )


def test_a_case_is_guessed_at_solved_undone_and_revealed_in_the_window(open_window, tmp_path):
    window = open_window(size=SMALL)
    window.click("topic:cases")
    window.click("play:case-crossroads")
    window.settle()
    workspace = window.screen.workspace
    assert not {"verdict", "ghost:0", "solve"} & set(window.gui.rects)
    window.click("begin case")
    first = score(workspace.outcome.misses)
    window.fill("speed:0", "70")
    guessed, page = workspace.scenario, window.screen.tool.investigation.solving
    assert score(workspace.outcome.misses) > first + 0.3
    window.click("solve")
    spreads = []
    while page.is_busy:
        window.wait()
        spreads += (
            [np.std([each.speeds[0] for each in page.solver.candidates])] if page.solver.candidates else []
        )
    assert spreads[-1] < spreads[0] and score(workspace.outcome.misses) > 0.95
    window.press(pygame.K_z, pygame.KMOD_CTRL)
    assert workspace.scenario is guessed
    window.click("reveal")
    assert workspace.outcome.summary["vehicles"]["red"]["impact_speed"] == approx(74 / 3.6, abs=0.05)
    window.click("findings")
    save_as(window, tmp_path / "found")
    while not (tmp_path / "found.html").exists():
        window.wait()
    assert "red at impact" in Page(tmp_path / "found.html").text


def test_a_sweep_can_be_cancelled_and_a_click_on_its_map_plays_that_run(open_window):
    window = open_window(game.load("child-behind-van"), SMALL, editing=True)
    window.click("tool:investigate")
    window.settle()
    window.click("investigate:sweep")
    window.click("runs:100000")
    window.click("sweep")
    page = window.screen.tool.investigation.sweeping
    while page.tally.runs < 200:
        window.wait()
    window.click("job:cancel")
    assert not page.is_busy and page.tally.runs < 50_000
    low, high = window.gui.rects["graph:map"]
    window.click(complex(high.real - 20, low.imag + 50))
    take = window.screen.viewing.take
    assert (
        take.scenario.vehicles[0].driver.reaction_time > 2
        and take.script(UNITS["metric"]).summary["vehicles"]["blue"]["impact_speed"] > 17
    )


def test_evidence_is_placed_dragged_and_scored_in_the_editor(open_window):
    window = open_window(scene(car("a", speed=15, brake=1)), SMALL, editing=True)
    workspace = window.screen.workspace
    window.click("tool:evidence")
    window.click(window.at(20, 5))
    assert not workspace.outcome.misses[0].fits
    window.drag(window.at(20, 5), window.at(17, 2), window.at(15**2 / 2 / SLOWING, 0))
    window.click("evidence:skids")
    for x in (2, 12):
        window.click(window.at(x, 0.78))
    assert [(each.what, each.fits) for each in workspace.outcome.misses] == [
        ("rest position", True),
        ("rest heading", True),
        ("skid mark", True),
    ]
    window.click("delete evidence")
    assert not workspace.scenario.vehicles[0].evidence.skids

"""The garage, on the real window."""

import numpy as np
import pygame
import pytest
from PIL import Image
from pytest import approx

from game.ui.editor.screen import EditorScreen
from game.ui.garage.mass_section import counted_parts
from game.ui.garage.screen import GarageScreen

CTRL = pygame.KMOD_CTRL
SMALL = (960, 600)


@pytest.fixture
def garage(open_window):
    window = open_window(size=SMALL)
    window.click("garage")
    window.settle()
    return window, window.screen.form


def reveal(window, name):
    """Scrolls the panel until a widget is in view."""
    window.move(window.gui.rects["garage"].centre)
    for _ in range(40):
        panel, place = window.gui.rects["garage"], window.gui.rects[name].centre.imag
        if panel.low.imag + 15 < place < panel.high.imag - 15:
            return name
        window.scroll(1 if place < panel.centre.imag else -1)
        window.frames(2)
    raise AssertionError(f"{name} can't be reached")


def press(window, *names):
    for name in names:
        window.click(reveal(window, name))
        window.settle()


def fill(window, field, text):
    reveal(window, f"field:{field}")
    window.fill(field, text)


def delta_v(form, name):
    return form.workspace.outcome.summary["vehicles"][name]["delta_v"]


def test_what_if_it_had_been_a_loaded_van(garage):
    window, form = garage
    sedan = delta_v(form, "blue")
    window.click("model:van")
    empty, field = delta_v(form, "blue"), window.gui.rects["field:Trunk cargo"].centre
    window.drag(field, field + 30, field + 90, release=False)
    assert sedan < empty < delta_v(form, "blue") and len(form.workspace.history.done) == 1
    window.release()
    assert form.vehicle.load.trunk_cargo > 200 and len(form.workspace.history.done) == 2
    window.press(pygame.K_z, CTRL)
    assert delta_v(form, "blue") == empty
    window.click("back")
    window.settle()
    assert isinstance(window.screen, EditorScreen)
    window.press(pygame.K_g)
    assert isinstance(window.screen, GarageScreen)


def test_a_load_leaves_the_body_where_it_was_so_that_more_mass_hits_harder(garage):
    window, form = garage
    window.click("model:truck")
    outcomes = []
    for load in ("0", "2000", "5000"):
        window.fill("Trunk cargo", load)
        outcomes.append((form.workspace.outcome.summary["collisions"][0]["t"], delta_v(form, "blue")))
    times, changes = zip(*outcomes)
    assert times == approx([3.24] * 3, abs=0.01) and list(changes) == sorted(changes)


def test_an_impossible_value_is_refused_at_its_field_and_the_last_good_one_stays(garage):
    window, form = garage
    press(window, "section:axles")
    fill(window, "CG to front axle", "3.5")
    assert form.refusal.field == "CG to front axle" and "behind the rear axle" in form.refusal.cause
    press(window, "section:mass")
    fill(window, "Empty mass", "-200")
    assert form.refusal.field == "Empty mass" and "at least 20" in form.refusal.cause
    assert (form.design.mass, form.design.cg_to_front_axle) == (1500, 1.2) and not form.workspace.history.done


def test_axles_are_moved_added_and_edited_together_and_sides_apart(garage):
    window, form = garage
    press(window, "section:axles", "axle:1")
    fill(window, "Wheelbase", "3.1")
    assert [axle.x for axle in form.design.axles] == approx([1.2, -1.9]) and form.design.length == 4.7
    press(window, "do:Add an axle")
    with window.holding(CTRL):
        press(window, "axle:2")
    fill(window, "Track", "1.4")
    assert [axle.track for axle in form.design.axles] == approx([1.55, 1.4, 1.4])
    press(window, "section:suspension", "side:right", "suspension:stiff")
    assert [wheel.settings.suspension == "stiff" for wheel in form.vehicle.figures.wheels] == [
        0,
        0,
        0,
        1,
        0,
        1,
    ]
    press(window, "section:tyres", "tyre model:tmeasy")
    fill(window, "Size", "225 / 45 r17")
    assert [axle.tyre for axle in form.design.axles] == ["205/55R16", "225/45R17", "225/45R17"]


def test_a_picture_dropped_on_a_wheel_covers_that_axle_until_it_is_removed(garage, tmp_path):
    window, form = garage
    Image.new("RGB", (60, 40), (255, 0, 255)).save(tmp_path / "cover.png")

    def magenta():
        pixels = window.pixels()
        return int(((pixels[..., 1] < 40) & (np.minimum(pixels[..., 0], pixels[..., 2]) > 120)).sum())

    window.move(window.screen.preview.drawing.pixel((1.2, -0.775, 0.32)))
    window.drop(tmp_path / "cover.png")
    assert [bool(axle.cover) for axle in form.design.axles] == [True, False] and magenta() > 300
    press(window, "section:tyres", "do:Remove the cover")
    assert magenta() == 0


@pytest.mark.parametrize(("section", "add"), [("cargo", "cargo"), ("aerodynamics", "downforce point")])
def test_the_gizmo_drags_cargo_and_downforce_points(garage, section, add):
    window, form = garage
    press(window, f"section:{section}", f"do:Add {add}")
    drawing, arrow = window.screen.preview.drawing, window.gui.rects["gizmo:1"].centre
    start = (2.1, 0, 0.15) if section == "cargo" else (-1.6, 0, 0.3)
    window.drag(arrow, arrow + drawing.pixel(np.add(start, (0, 0.5, 0))) - drawing.pixel(start))
    entries = form.vehicle.load.cargo if section == "cargo" else form.vehicle.aero.downforce_points
    assert entries[-1].y == approx(0.5, abs=0.06) and len(form.workspace.history.done) == 2


def test_the_mass_panel_counts_chosen_parts_and_vehicles(garage):
    window, form = garage
    window.fill("Roof cargo", "110 lb")
    press(window, "section:mass properties", "count:vehicle", "count vehicle:blue", "marker")
    assert sum(part.mass for part in counted_parts(form)) == approx(49.895 + 1250)
    window.drag("gizmo:2", window.gui.rects["gizmo:2"].centre - 60j)
    assert form.marker.z > 0.3


def test_the_body_dives_on_screen(garage):
    window, _ = garage

    def bonnet_row():
        scene = window.pixels()[100:420, 330:]
        red = scene[..., 0] > 2 * scene[..., 1] + 20
        nose = red.any(axis=0).nonzero()[0].max()
        return red[:, nose - 40 : nose - 10].argmax(axis=0).mean()

    window.frames(8, 0.2)
    level = bonnet_row()
    window.click("manoeuvre:brake")
    window.frames(4, 0.2)
    assert bonnet_row() > level + 2


def test_a_saved_vehicle_is_offered_in_another_scenario(garage, open_window):
    window, _ = garage
    window.click("model:pickup")
    window.fill("Trunk cargo", "400")
    press(window, "section:own")
    fill(window, "own name", "Dad's / ute")
    press(window, "own:save")
    fill(window, "Trunk cargo", "900")
    fill(window, "own name", "Dad's / ute")
    press(window, "own:save")  # it only asks
    window = open_window(size=(1280, 720), editing=True)
    window.click("tool:car")
    window.settle()
    window.click("new model:own Dad's / ute")
    window.click(window.at(0, 0))
    (vehicle,) = window.screen.workspace.scenario.vehicles
    assert (vehicle.model, vehicle.figures.mass) == ("pickup", 2600)

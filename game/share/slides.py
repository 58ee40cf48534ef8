"""A lesson as PowerPoint, with a video of each crash and each lab, and the teacher's notes."""

import io
import tempfile
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import moderngl
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Inches, Pt

from game.classroom.labs import LABS
from game.classroom.plan import Ask, Crash, Drive, Experiment, Plan, Step
from game.components.playback import Cut
from game.formats.storage.saving import check_writable, replacing
from game.formats.wording.units import Units
from game.render.cameras.views import Viewpoint
from game.render.display import Display
from game.scenario.file.translation import as_shown, twin_of
from game.scenario.scenario import Scenario
from game.share.film import Film, Studio
from game.share.pages import printable
from game.share.video import quality_for, save_video
from game.simulation.results.rollover import crash_begins
from game.simulation.simulation import simulate
from game.teaching.inside import starts_inside
from game.teaching.script import Script
from game.words import tr

_WIDTH, _HEIGHT, _MARGIN = 13.333, 7.5, 0.6  # inches
_VIDEO = (7.6, 7.6 * 9 / 16)
_GROUND, _INK, _ACCENT, _RIGHT = map(RGBColor.from_string, ("11161F", "F3F5F8", "FFC233", "4FD68C"))
_TITLE_AND_CONTENT = 1  # layout
_LINGERS, _POSTER_BEFORE = 1.0, 0.6  # s


def looks_for(display: Display, units: Units) -> Film:
    size = (768, 432) if display.is_software else (1280, 720)
    return Film(
        Scenario(vehicles=()), size=size, titles={"captions"}, units=units, quality=quality_for(display, size)
    )


def save_slides(
    gl: moderngl.Context, plan: Plan, looks: Film, keeps_left: bool, path: Path
) -> Generator[float, None, None]:
    """Each video is made as `looks` is."""
    check_writable(path)
    deck = Presentation()
    deck.slide_width, deck.slide_height = Inches(_WIDTH), Inches(_HEIGHT)
    deck.core_properties.title, deck.core_properties.author = printable(plan.title), ""
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    background = deck.slide_master.background.fill
    background.solid()
    background.fore_color.rgb = _GROUND
    pages = [(step, *each) for step in plan.steps for each in _pages(step, looks, keeps_left)]
    done, count = 0, sum(scenario is not None for *_, scenario in pages)
    with tempfile.TemporaryDirectory(prefix="crashlab-", ignore_cleanup_errors=True) as folder:
        for step, heading, lines, marked, scenario in pages:
            slide = _slide(deck, heading, lines, marked, scenario is not None)
            slide.notes_slide.notes_text_frame.text = printable(step.notes)
            if scenario:
                is_inside = starts_inside(scenario) or (
                    isinstance(step, Experiment) and LABS[step.lab].view == "inside"
                )
                film = replace(
                    looks, scenario=scenario, viewpoint=Viewpoint("inside" if is_inside else "orbit")
                )
                for share in _film(gl, slide, film, Path(folder, f"{done}.mp4")):
                    yield (done + share) / count
                done += 1
        with replacing(path) as file:
            deck.save(file)


def _pages(
    step: Step, looks: Film, keeps_left: bool
) -> Iterator[tuple[str, list[str], str, Scenario | None]]:
    """The heading, the lines, the one of them that is marked, and what is filmed."""
    lines = step.text.splitlines()
    if isinstance(step, Crash):
        crash = as_shown(step.crash, keeps_left)
        yield step.title, lines or [crash.description], "", crash
        script = Script(simulate(crash), looks.units)
        if twin := twin_of(crash):
            careful = Script(simulate(twin), looks.units).careful_driver or twin.description
            yield tr("The careful driver"), [script.went_wrong, careful], careful, twin
    elif isinstance(step, Experiment):
        lab = LABS[step.lab]
        yield (
            step.title,
            [*(lines or [tr(lab.question)]), lab.formula],
            lab.formula,
            lab.scenario(lab.start(looks.units)),
        )
    elif isinstance(step, Ask):
        choices = [f"{letter}   {each}" for letter, each in zip("ABCD", step.choices)]
        yield step.title, [*lines, *choices], "", None
        right = choices[step.right - 1 : step.right]
        yield step.title, [*right, step.why], "".join(right), None
    elif isinstance(step, Drive):
        yield step.title, [*lines, f"Crashlab: {step.route.title}"], "", None
    else:
        yield step.title, lines, "", None


def _slide(deck: Any, heading: str, lines: Sequence[str], marked: str, has_video: bool) -> Any:
    slide, width = deck.slides.add_slide(deck.slide_layouts[_TITLE_AND_CONTENT]), _WIDTH - 2 * _MARGIN
    title, body = slide.placeholders
    lines, narrow = [each for each in lines if each.strip()], width - _VIDEO[0] - 0.3
    size = (20 if has_video else 28) * min((330 / max(len("".join(lines)), 1)) ** 0.5, 1)
    _place(title, _MARGIN, 0.35, width, 1.4)
    _place(body, _MARGIN, 1.9, narrow if has_video else width, _HEIGHT - 2.3)
    _write(title, [heading], 34 if len(heading) < 90 else 24, heading, _ACCENT)
    _write(body, lines, size, marked, _RIGHT)
    title.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    return slide


def _place(shape: Any, *inches: float) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Inches, inches)


def _write(shape: Any, lines: Sequence[str], size: float, marked: str, colour: RGBColor) -> None:
    shape.text_frame.text = printable("\n".join(lines))
    for paragraph, line in zip(shape.text_frame.paragraphs, lines):
        paragraph.alignment, paragraph.space_after = PP_ALIGN.LEFT, Pt(size / 2)
        for run in paragraph.runs:
            run.font.size, run.font.bold = Pt(round(size)), line == marked
            run.font.color.rgb = colour if line == marked else _INK


def _film(gl: moderngl.Context, slide: Any, film: Film, path: Path) -> Generator[float, None, None]:
    studio, poster = Studio(gl, replace(film, titles=())), io.BytesIO()
    run = studio.run
    studio.still(max(min(crash_begins(run) - _POSTER_BEFORE, run.duration / 2), 0)).save(poster, "jpeg")
    end = min(run.settled_at + _LINGERS, run.duration)
    yield from save_video(gl, film, path, Cut(0, end))
    box = map(Inches, (_WIDTH - _MARGIN - _VIDEO[0], 1.9, *_VIDEO))
    slide.shapes.add_movie(str(path), *box, poster_frame_image=poster, mime_type="video/mp4")

"""Reports, worksheets, diagrams and video titles show no text that isn't marked."""

import base64
from xml.etree import ElementTree

import pytest

import game
from benchmarks.scenes import car, scene
from game.formats.storage.outputs import Kind, WouldReplace, check_is_replaceable
from game.formats.wording.units import UNITS
from game.share import pages, titles
from game.share.diagram.scale_diagram import diagram
from game.share.film import Instant, Studio
from game.share.report import save_report
from game.word_gathering import messages
from tests.pseudo import unmarked
from tests.share.exports import AUTHORS, TRICK, Page, eventful, film, own_words

pytestmark = pytest.mark.usefixtures("in_pseudo")


@pytest.fixture
def written(gl, tmp_path):
    def write(scenario, worksheet=False):
        list(save_report(gl, film(scenario), tmp_path / "page.html", worksheet))
        return Page(tmp_path / "page.html")

    return write


def words_of_svg(svg):
    return " ".join(each.text or "" for each in ElementTree.fromstring(svg).findall(".//{*}text"))


def words_of(page):
    """With those of its charts."""
    charts = [each.partition(",")[2] for each in page.sources if each.startswith("data:image/svg")]
    return " ".join([page.spaced_text, *(words_of_svg(base64.b64decode(each)) for each in charts)])


@pytest.mark.parametrize("worksheet", [False, True])
def test_a_report_and_a_worksheet(written, worksheet):
    assert unmarked(words_of(written(eventful(), worksheet)), AUTHORS) == set()


def test_a_report_with_no_crash(written):
    assert unmarked(words_of(written(scene(car("1", speed=5), car("2", 0, 5), duration=1)))) == set()


def test_a_cases_worksheet(written):
    """Its report takes a solve, so the test of that report looks for unmarked text too."""
    case = game.load("case-crossroads")
    assert unmarked(words_of(written(case, True)), AUTHORS, *own_words(case)) == set()


def test_a_diagram():
    assert unmarked(words_of_svg(diagram(game.simulate(eventful()), UNITS["us"]))) == set()


def test_a_videos_titles(gl, monkeypatch):
    seen, plate, case = [], titles.plate_of, game.load("case-crossroads")
    monkeypatch.setattr(titles, "plate_of", lambda words, *more: seen.append(words) or plate(words, *more))
    studio = Studio(gl, film(case, beside=eventful(), size=(640, 180), titles=("clock", "speeds")))
    studio.draw(Instant(0.1, 0.25))
    studio.image()
    assert len(seen) > 5 and unmarked(" ".join(seen), *own_words(case)) == set()


def test_a_name_in_a_translated_sentence_stays_text():
    template = pages._TEMPLATES.from_string('{{ _("%(name)s hit.", name=name) }}')
    assert template.render(name="<b>100%s") == "&lt;b&gt;100%s ĥîţ."


def test_a_report_in_another_language_is_known_as_crashlabs_own(written, tmp_path):
    page = written(scene(title=TRICK), worksheet=True)
    assert "script" not in page.tags and "worksheet" not in page.spaced_text
    check_is_replaceable(tmp_path / "page.html", Kind.REPORT)
    with pytest.raises(WouldReplace):
        check_is_replaceable(tmp_path / "page.html", Kind.SHAKER_REPORT)


@pytest.mark.parametrize(
    ("name", "kind", "other"),
    [
        ("report", Kind.REPORT, Kind.SHAKER_REPORT),
        ("worksheet", Kind.REPORT, Kind.SHAKER_REPORT),
        ("shaker report", Kind.SHAKER_REPORT, Kind.REPORT),
    ],
)
def test_a_page_from_before_the_generator_tag_is_known_too(tmp_path, name, kind, other):
    path = tmp_path / "old.html"
    path.write_bytes(f'<body>\n<header>\n<div class="kind">Crashlab {name}</div>\n<h1>Old</h1>'.encode())
    check_is_replaceable(path, kind)
    with pytest.raises(WouldReplace):
        check_is_replaceable(path, other)


def test_the_templates_words_are_gathered_for_translators():
    wanted = {("Scale diagram",), ("Crashlab shaker report",), ("Sweep",), ("rider",)}
    assert wanted | {("And %(num)s more impact.", "And %(num)s more impacts.")} <= messages().keys()

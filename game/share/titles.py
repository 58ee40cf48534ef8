"""The clock, the speeds and the captions, written over a frame."""

import textwrap
from collections.abc import Collection
from functools import lru_cache
from itertools import groupby

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.colours import Rgb
from game.formats.wording.units import Units
from game.simulation.recording import Recording
from game.teaching.inside import side_titles
from game.teaching.script import Script
from game.typefaces import BOLD, ICONS, OTHER_SCRIPT, system_fonts
from game.words import local_numbers, tr

_GROUND = (17, 22, 31, 220)
_MOST_SPEEDS = 6


class Titles:
    def __init__(
        self, runs: list[Recording], shown: Collection[str], units: Units, size: tuple[int, int]
    ) -> None:
        self._runs, self._shown, self._units = runs, shown, units
        self._scripts = [Script(run, units) for run in runs] if "captions" in shown else []
        self._titles = side_titles([run.scenario for run in runs]) if len(runs) > 1 else []
        self._type = max(round(min(size[1] / 27, size[0] / 36)), 9)

    def write(self, image: Image.Image, time: float, speed: float) -> None:
        margin, width = 0.7 * self._type, image.width / len(self._runs)
        clock = [local_numbers(f"{time:.2f} s")] if "clock" in self._shown else []
        if speed != 1:
            clock.append(tr("{factor:g}\u00d7 speed").format(factor=speed))
        if clock:
            _paste(image, plate_of("   ".join(clock), self._type), complex(image.width - margin, margin), 1)
        credit = max(run.scenario.credit for run in self._runs)
        foot_of_captions = image.height - margin
        if credit:
            plate = plate_of(" ".join(credit.split()), max(round(0.55 * self._type), 8))
            foot_of_captions -= _paste(image, plate, complex(image.width - 2, image.height - 2), 1 + 1j) / 2
        for pane, run in enumerate(self._runs):
            corner = complex(pane * width + margin, margin)
            rows: list[tuple[str, Rgb | None]] = []
            if self._titles:
                rows.append((self._titles[pane], None))
            if "speeds" in self._shown:
                rows += self._speeds(run, time)
            for words, paint in rows:
                plate = plate_of(
                    _shortened(
                        words, round((0.9 if OTHER_SCRIPT.search(words) else 1.5) * width / self._type)
                    ),
                    round(0.85 * self._type),
                    paint,
                )
                corner += 1j * (_paste(image, plate, corner, 0) + margin / 4)
            if pane:
                ImageDraw.Draw(image).line(
                    [(pane * width, 0), (pane * width, image.height)], _GROUND[:3], self._type // 5
                )
        for pane, script in enumerate(self._scripts):
            foot = complex((pane + 0.5) * width, foot_of_captions)
            for words in script.captions_at(time)[::-1]:
                lines = textwrap.fill(
                    words, max(round((0.9 if OTHER_SCRIPT.search(words) else 1.75) * width / self._type), 1)
                )
                foot -= 1j * (_paste(image, plate_of(lines, self._type), foot, 0.5 + 1j) + margin / 4)

    def _speeds(self, run: Recording, time: float) -> list[tuple[str, Rgb | None]]:
        vehicles, now = run.scenario.vehicles, run.poses(time).speed
        heading: list[tuple[str, Rgb | None]] = (
            [(tr("Trial speeds for this case"), None)] if run.scenario.case else []
        )
        return heading + [
            (f"{vehicles[at].id[:24]}  {self._units.speed(float(now[at]))}", vehicles[at].paint(at))
            for at in np.flatnonzero((run.moved_at >= 0) & run.present_at(time)[: len(vehicles)])[
                :_MOST_SPEEDS
            ].tolist()
        ]


def _shortened(words: str, most: int) -> str:
    words = " ".join(words.split())
    return words if len(words) <= most else words[: most - 1] + "…"


def _paste(image: Image.Image, plate: Image.Image, place: complex, anchor: complex) -> int:
    """Returns its height."""
    image.paste(
        plate,
        (round(place.real - anchor.real * plate.width), round(place.imag - anchor.imag * plate.height)),
        plate,
    )
    return plate.height


@lru_cache(maxsize=16)
def _font(size: int, sample: str) -> ImageFont.FreeTypeFont:
    """The first that has the letter `sample`."""
    if "\ue000" <= sample <= "\uf8ff":
        return ImageFont.truetype(ICONS, size)
    fonts = (ImageFont.truetype(path, size) for path in (system_fonts() if sample else ()))
    drawn = (font for font in fonts if bytes(font.getmask(sample)) != bytes(font.getmask("\U0010ffff")))
    return next(drawn, None) or ImageFont.truetype(BOLD, size)


@lru_cache(maxsize=256)
def plate_of(words: str, size: int, paint: Rgb | None = None) -> Image.Image:
    lines, pad = [runs_of(line, size) for line in words.split("\n")], round(0.5 * size)
    widths = [sum(font.getlength(text) for text, font in line) for line in lines]
    left = pad + (size if paint else 0)
    plate = Image.new("RGBA", (left + pad + round(max(widths)), round(size * (1.25 * len(lines) + 0.4))))
    pen = ImageDraw.Draw(plate)
    pen.rounded_rectangle((0, 0, plate.width - 1, plate.height - 1), 0.35 * size, _GROUND)
    if paint:
        pen.circle(
            (pad + 0.3 * size, plate.height / 2),
            0.33 * size,
            tuple(round(255 * each) for each in paint),
            "white",
        )
    for row, (line, width) in enumerate(zip(lines, widths)):
        x = (left + plate.width - pad - width) / 2
        for text, font in line:
            pen.text((x, size * (1.18 + 1.25 * row)), text, "white", font, "ls")
            x += font.getlength(text)
    return plate


def runs_of(line: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """Stretches of one script, each with a font that has it."""
    stretches = (
        (foreign, "".join(letters))
        for foreign, letters in groupby(
            line, lambda each: bool(OTHER_SCRIPT.match(each)) or "\ue000" <= each <= "\uf8ff"
        )
    )
    return [(text, _font(size, text[0] if foreign else "")) for foreign, text in stretches]

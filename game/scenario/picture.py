"""A photo or sketch under the scene. It is kept inside the scenario, so that it travels with the file."""

import base64
import io
import math
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

from pydantic import AfterValidator, Field, ValidationInfo

from game.errors import Invalid
from game.scenario.fields import Angle, Placed, Share, between
from game.scenario.footprint import Footprint
from game.words import tr

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff")
LONGEST_SIDE = 3072  # pixels, as stored
COVER_SIZE = 256  # pixels, for a wheel cover
MOST_PIXELS = 80_000_000  # in a file that is brought in, and in all of a scenario
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")


@dataclass
class PictureTally:
    """The context in which a file is validated."""

    pixels: int = 0
    seen: set[str] = field(default_factory=set)


def _is_an_image(data: str, info: ValidationInfo) -> str:
    """A file's pictures are counted as they come, since a few kilobytes can unpack to megapixels."""
    tally = info.context or PictureTally()
    if tally.pixels <= MOST_PIXELS and data not in tally.seen:
        tally.pixels += math.prod(decoded(data).size)
        tally.seen.add(data)
    if tally.pixels > MOST_PIXELS:
        raise Invalid(
            tr("the pictures together have more than the limit of {most:,} pixels").format(most=MOST_PIXELS)
        )
    return data


ImageData = Annotated[str, AfterValidator(_is_an_image)]


class Picture(Placed):
    width: Annotated[float, between(1, 10_000)]
    """Metres from its left edge to its right."""
    heading: Angle = 0
    opacity: Share = 1
    data: ImageData = Field(repr=False)
    """The image file, in base64."""

    @property
    def footprint(self) -> Footprint:
        across, down = decoded(self.data).size
        return Footprint(self.position, self.heading, self.width, self.width * down / across)


@lru_cache(maxsize=8)
def decoded(data: str) -> "Image":
    try:
        content = base64.b64decode(data)
    except ValueError as error:
        raise Invalid(tr("the picture can't be read: {reason}").format(reason=error)) from None
    image = _read(io.BytesIO(content), LONGEST_SIDE**2)
    if max(image.size) > LONGEST_SIDE:
        cause = tr("the picture is {length} pixels long; the limit is {most}")
        raise Invalid(cause.format(length=max(image.size), most=LONGEST_SIDE))
    return image


def picture_data(path: Path, longest_side: int = LONGEST_SIDE) -> str:
    """The file as a scenario stores it: upright, on white, and no larger than it need be."""
    from PIL import Image, ImageOps

    try:
        image = _read(path, MOST_PIXELS)
    except Invalid as error:
        raise error.within(path) from None
    image = ImageOps.exif_transpose(image).convert("RGBA")
    image.thumbnail((longest_side, longest_side))
    flat, stored = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image), io.BytesIO()
    flat.convert("RGB").save(stored, "JPEG", quality=88)
    return base64.b64encode(stored.getvalue()).decode()


def _read(source: Path | IO[bytes], most_pixels: int) -> "Image":
    from PIL import Image

    too_large = Invalid(tr("the picture has more than the limit of {most:,} pixels").format(most=most_pixels))
    try:
        with Image.open(source, formats=_FORMATS) as image:
            if image.width * image.height > most_pixels:
                raise too_large
            image.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except Invalid:
        raise
    except (OSError, SyntaxError, ValueError) as error:
        if reason := getattr(error, "strerror", None):
            raise Invalid(tr("the picture can't be read: {reason}").format(reason=reason)) from None
        cause = tr("the picture can't be read: it is damaged, or is not one of {formats}")
        raise Invalid(cause.format(formats=", ".join(_FORMATS))) from None
    return image

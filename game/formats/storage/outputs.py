"""Which files a command may replace: its own earlier output of that kind, and others only when asked."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from pathlib import Path

from game.errors import CrashlabError
from game.words import tr

MAKER = "Made by Crashlab"  # written into pictures and videos, which show no other sign of it
_GENERATOR = rb'\n<meta name="generator" content="Crashlab" data-kind="%b">\n'
_ENDS = 8192  # bytes at each end of a file in which its mark is looked for


class Kind(Enum):
    """What a command writes, with the mark by which that is known again."""

    TRACE = rb"\At,id,x,y,heading,vx,vy,yaw_rate,speed,brake,slip,heave,pitch,roll,rider_x,rider_y,[a-z_,]+\n"
    STILL = rb"(?s)\A\x89PNG.{33}tEXtSoftware\0" + MAKER.encode()
    MP4 = rb"hdlr\0{8}vide\0{12}" + MAKER.encode()
    GIF = rb"!\xfe." + MAKER.encode() + rb"\0;\Z"
    DIAGRAM = rb'\A<svg [^>]*>\n<title>[^<]*</title>\n<clipPath id="sheet">'
    # Pages from before there was a generator tag are known by their first line, which was always in English.
    REPORT = _GENERATOR % b"run" + rb'|\n<div class="kind">Crashlab (report|worksheet)</div>\n'
    SHAKER_REPORT = _GENERATOR % b"shaker" + rb'|\n<div class="kind">Crashlab shaker report</div>\n'
    SHAKER_TABLE = (
        rb'\Atime \(s\),"?((Body|Steering wheel) acceleration x \(m/s\^2\)|Wheel \w+ restraint force x \(N\)'
        rb"|Actuator .+ (displacement|force) (x|along) \([mN]\))"
        rb"|\Afrequency \(Hz\)(,bounce|,pitch|,roll|,wheel)*\n0\.2(,.*)?\n0\.204483"
    )
    WORKSHEETS = _GENERATOR % b"worksheets"
    MARKS = rb"\A\xef\xbb\xbfname,score,passed,task,remark,file\n"
    GLTF = rb'(?s)\AglTF.*"generator":"Crashlab"'
    ASAM = rb'<(FileHeader [^>]*author|header [^>]*vendor)="Crashlab"'
    SLIDES = rb"(?!)"  # which a teacher may have worked on since, so none is replaced unasked
    DISPLACEMENT = rb'\Atime \(s\),"displacement \(m\)"\n'


class WouldReplace(CrashlabError):
    """The file may be replaced, but only if the user asks for that."""


def check_is_no_input(output: Path, inputs: Iterable[Path | str]) -> None:
    for each in inputs:
        with suppress(OSError, ValueError):  # one of them is not there
            if output.samefile(each):
                raise CrashlabError(
                    tr("is an input itself, so it is kept. Choose another name."), source=output
                )


def check_is_replaceable(output: Path, kind: Kind | None) -> None:
    """With no `kind` it is a scenario, which may be hours of work that no command can make again."""
    if not os.path.isfile(output) or not output.stat().st_size:
        return
    if kind is None:
        raise WouldReplace(tr("already exists. Choose another name."), source=output)
    if not _bears_mark(output, kind):
        raise WouldReplace(
            tr("already exists, and is not an earlier output of this kind. Choose another name."),
            source=output,
        )


def _bears_mark(path: Path, kind: Kind) -> bool:
    try:
        with path.open("rb") as file:
            ends = file.read(_ENDS)
            file.seek(max(path.stat().st_size - _ENDS, len(ends)))
            ends += file.read(_ENDS)
    except OSError:
        return False
    return re.search(kind.value, ends) is not None

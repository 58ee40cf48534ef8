"""Hands a map to osmium in a form that it can read."""

import bz2
import gzip
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from osmium.io import File, FileBuffer

from game.errors import CrashlabError
from game.words import tr

LARGEST_WITH_GEOMETRY = 64 * 2**20
_OPENERS: dict[str, Any] = {".osm": open, ".gz": gzip.open, ".bz2": bz2.open}
_GEOMETRY = re.compile(rb"<nd [^>]{0,40}lat=|<center |<count ")  # what Overpass adds to the plain format
_LOOKED_AT = 4 * 2**20


@contextmanager
def opened(path: Path) -> Iterator[File | FileBuffer]:
    suffix = path.suffix.lower()
    form = f"osm{suffix}".removesuffix(".osm")
    if text := _with_geometry(path):
        yield FileBuffer(_made_plain(text), "osm")
    elif str(path.absolute()).isascii():  # on Windows, osmium can open no other
        yield File(str(path.absolute()), form)
    elif tempfile.gettempdir().isascii():
        with tempfile.TemporaryDirectory(prefix="crashlab-", ignore_cleanup_errors=True) as folder:
            yield File(shutil.copyfile(path, f"{folder}/map"), form)
    else:  # last, since it is slow with a large packed map
        yield FileBuffer(path.read_bytes(), form)


def _with_geometry(path: Path) -> bytes | None:
    """All of its XML, if that has places inside its ways, as Overpass writes for `out geom`."""
    if not (opener := _OPENERS.get(path.suffix.lower())):
        return None
    with opener(path, "rb") as file:
        text = file.read(_LOOKED_AT)
        if not _GEOMETRY.search(text):
            return None
        text += file.read(LARGEST_WITH_GEOMETRY)
    if len(text) > LARGEST_WITH_GEOMETRY:
        cause = tr(
            "is larger than the limit of {limit} MB "
            "for a map with its places inside its ways. Ask Overpass for a smaller area."
        )
        raise CrashlabError(cause.format(limit=LARGEST_WITH_GEOMETRY // 2**20), source=path)
    return text


def _made_plain(text: bytes) -> bytes:
    """Each place becomes a node, and each outline within a relation a way."""
    source = fromstring(text)
    nodes = {node.get("id"): node for node in source.findall("node")}
    ways = {way.get("id"): way for way in reversed(source.findall("way"))}
    for member in source.findall("relation/member[nd]"):
        if member.get("ref") not in ways:
            ways[member.get("ref")] = Element("way", id=member.get("ref", ""))
            ways[member.get("ref")].extend(member)
        del member[:]
    numbers = {
        (each.get("lat"), each.get("lon")): number
        for each in (*nodes.values(), *source.findall("way/nd"))
        if (number := each.get("id") or each.get("ref"))
    }
    plain = Element("osm", version="0.6")
    plain.extend(nodes.values())
    for point in (point for way in ways.values() for point in way.findall("nd[@lat][@lon]")):
        latitude, longitude = point.attrib["lat"], point.attrib["lon"]
        # With no number, it is the same node wherever it has the same place.
        number = point.get("ref") or numbers.setdefault((latitude, longitude), str(-len(numbers) - 1))
        point.attrib = {"ref": number}
        if number not in nodes:
            nodes[number] = SubElement(plain, "node", id=number, lat=latitude, lon=longitude)
    in_order = dict.fromkeys([*(way.get("id") for way in source.findall("way")), *ways])
    for each in (*map(ways.__getitem__, in_order), *source.findall("relation")):
        each[:] = [part for part in each if part.tag in ("nd", "member", "tag")]
        plain.append(each)
    return tostring(plain)

"""Finds the parts that lie at a place, by the ground that each seems to cover from above."""

from functools import lru_cache

import numpy as np
import shapely

from game.scenario.edits.parts import Ref, group_of, part_at
from game.scenario.footprint import Footprint
from game.scenario.ground.landforms import Hill, Landform, Plot, Strip
from game.scenario.obstacle import obstacle_tree
from game.scenario.roads.control_site import control_site
from game.scenario.roads.network import network_of
from game.scenario.scenario import Scenario

_WIDEST_CROWN = 17.0  # m from a trunk


def candidates(scenario: Scenario, group: str, point: complex, reach: float) -> list[int]:
    """Those that may be within reach. The last comes first, since it lies on top."""
    parts = group_of(scenario, group)
    if group != "obstacles":
        top_first = reversed(range(len(parts)))
        return [at for at in top_first if group != "controls" or abs(parts[at].position - point) < 80]
    tree, place = obstacle_tree(parts), shapely.Point(point.real, point.imag)
    crowns = (at for at in tree.query(place, "dwithin", reach + _WIDEST_CROWN) if parts[at].crown)
    return sorted(map(int, {*tree.query(place, "dwithin", reach + 0.3), *crowns}), reverse=True)


def is_widespread(scenario: Scenario, ref: Ref) -> bool:
    return ref.group == "roads" or (ref.group == "landforms" and not part_at(scenario, ref).is_paved)


def landform_at(scenario: Scenario, point: complex, reach: float, paved: bool) -> Ref | None:
    """The smallest of those there, since it lies on the others."""
    place = shapely.Point(point.real, point.imag)
    bases = ((base_of(form), at) for at, form in enumerate(scenario.landforms) if form.is_paved == paved)
    found = [(base.area, -at) for base, at in bases if base.dwithin(place, reach)]
    return Ref("landforms", -min(found)[1]) if found else None


@lru_cache(maxsize=4096)
def base_of(form: Landform) -> shapely.Polygon | shapely.MultiPolygon:
    if isinstance(form, Strip):
        return shapely.LineString(form.points).buffer(form.width / 2)
    assert isinstance(form, Plot)
    corners = form.footprint.outline()
    if isinstance(form, Hill):
        corners = np.array([form.footprint.at(each) for each in 1j ** np.linspace(0, 4, 64, endpoint=False)])
    return shapely.Polygon(np.c_[corners.real, corners.imag])


def ground_covered(scenario: Scenario, ref: Ref) -> Footprint:
    """For a part that stands still. A tree covers its crown, and a thin thing enough to point at."""
    part = part_at(scenario, ref)
    if ref.group == "controls":
        site = control_site(part, network_of(scenario), scenario.traffic)
        if site is None:
            return Footprint(part.position, 0, 2, 2)
        inner = site.post if part.is_sign else site.line.place(site.station, site.inner)
        heading = float(np.angle(site.direction, deg=True))
        depth = 3.2 if part.kind == "crossing" else 1.4
        return Footprint((inner + site.post) / 2, heading, depth, abs(inner - site.post) + 1.2)
    if ref.group == "obstacles" and part.crown:
        across = 2 * part.crown * part.height
        return part.footprint._replace(length=across, width=across)
    return part.footprint._replace(width=max(part.footprint.width, 0.6))

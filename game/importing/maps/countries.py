"""The country that a place lies in, and the side of the road that it drives on."""

from functools import cache
from importlib.resources import files

import tzfpy

_KEEPING_LEFT = frozenset({
    "CY", "GB", "GG", "IE", "IM", "JE", "MT",  # Europe
    "BW", "KE", "LS", "MU", "MW", "MZ", "NA", "SC", "SH", "SZ", "TZ", "UG", "ZA", "ZM", "ZW",  # Africa
    "BD", "BN", "BT", "HK", "ID", "IN", "JP", "LK", "MO", "MV", "MY", "NP", "PK", "SG", "TH", "TL",  # Asia
    "AU", "CC", "CK", "CX", "FJ", "KI", "NF", "NR", "NU", "NZ", "PG", "PN", "SB", "TK", "TO", "TV", "WS",
    "AG", "AI", "BB", "BM", "BS", "DM", "FK", "GD", "GS", "GY", "JM", "KN", "KY", "LC", "MS", "SR",
    "TC", "TT", "VC", "VG", "VI",  # Oceania, and then the Americas
})  # fmt: skip


def country_at(place: complex) -> str:
    """The ISO code at longitude + i latitude, or "" on the high seas.

    The outlines are those of the time zones, which follow OpenStreetMap's borders to about 110 m.
    """
    zone = tzfpy.get_tz(place.real, place.imag)
    if zone == "Asia/Bangkok" and _is_east_of_laos(place):
        return "VN"  # whose north keeps Bangkok's time
    return _countries().get(zone, "")


def side_of_the_road(country: str) -> str:
    return "left" if country in _KEEPING_LEFT else "right"


def _is_east_of_laos(place: complex) -> bool:
    """These lines run through Laos, which has a zone of its own, and touch neither of its neighbours."""
    return (place.real > 102 and place.imag > 18.55) or (place.real > 104.95 and place.imag > 16.5)


@cache
def _countries() -> dict[str, str]:
    lines = (files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {zone: country for country, _, zone, *_ in rows}

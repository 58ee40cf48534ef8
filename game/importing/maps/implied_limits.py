"""Speed limits that a map names by their law, such as DE:rural, GB:nsl_single and DE:zone30."""

import re

_MPH = 1.609344
_SIGNED_IN_MPH = ("GB", "GG", "IM", "JE", "US")
_ANYWHERE = {
    "urban": 50,
    "rural": 90,
    "living_street": 20,
    "pedestrian_zone": 20,
    "walk": 7,
    "bicycle_road": 30,
    "cyclestreet": 30,
    "urban_motorway": 80,
    "urban_trunk": 80,
    "nsl_restricted": 30 * _MPH,
    "nsl_single": 60 * _MPH,
    "nsl_dual": 70 * _MPH,
}
# For a car by day, in km/h: urban, rural, trunk and motorway. Germany's 130 is only advice.
_KINDS = ("urban", "rural", "trunk", "motorway")
_BY_COUNTRY: dict[str, tuple[float, ...]] = {
    "AT": (50, 100, 100, 130),
    "AU": (50, 100, 100, 110),
    "BE": (50, 90, 120, 120),
    "BE-BRU": (30, 70, 120, 120),
    "BE-VLG": (50, 70, 120, 120),
    "BG": (50, 90, 120, 140),
    "BY": (60, 90, 90, 110),
    "CA": (50, 80, 80, 100),
    "CH": (50, 80, 100, 120),
    "CZ": (50, 90, 110, 130),
    "DE": (50, 100, 100, 130),
    "DK": (50, 80, 80, 130),
    "EE": (50, 90, 90, 110),
    "ES": (50, 90, 90, 120),
    "FI": (50, 80, 100, 120),
    "FR": (50, 80, 110, 130),
    "GB": (30 * _MPH, 60 * _MPH, 70 * _MPH, 70 * _MPH),
    "GR": (50, 90, 110, 130),
    "HR": (50, 90, 110, 130),
    "HU": (50, 90, 110, 130),
    "IE": (50, 80, 100, 120),
    "IT": (50, 90, 110, 130),
    "JP": (60, 60, 60, 100),
    "KZ": (60, 90, 110, 140),
    "LT": (50, 90, 120, 130),
    "LU": (50, 90, 90, 130),
    "LV": (50, 90, 90, 110),
    "NL": (50, 80, 100, 100),
    "NO": (50, 80, 80, 110),
    "NZ": (50, 100, 100, 100),
    "PL": (50, 90, 120, 140),
    "PT": (50, 90, 100, 120),
    "RO": (50, 90, 100, 130),
    "RS": (50, 80, 100, 130),
    "RU": (60, 90, 90, 110),
    "SE": (50, 70, 90, 110),
    "SI": (50, 90, 110, 130),
    "SK": (50, 90, 90, 130),
    "TR": (50, 90, 110, 120),
    "UA": (50, 90, 110, 130),
    "UZ": (60, 100, 100, 110),
    "ZA": (60, 100, 100, 120),
}
_WALKING_STREETS = ("DE", "AT")  # where a living street is driven at a walk
_SPELLINGS = {"national": "rural", "nsl": "rural", "expressway": "trunk", "motorroad": "trunk"}
_CODE = re.compile(r"(?:([a-z]{2}(?:-[a-z]{2,3})?):)?(?:zone[:_ ]?)?(?:(\d{1,3}) ?(mph)?|([a-z_]+))")


def implied_limit(code: str, country: str) -> float | None:
    """In km/h. `country` is the map's, for a code that names none."""
    if not (found := _CODE.fullmatch(code.strip().lower())):
        return None
    region, number, mph, kind = found.groups()
    region = (region or country).upper().replace("UK", "GB")
    country = region[:2]
    if number:
        return int(number) * (_MPH if mph or country in _SIGNED_IN_MPH else 1)
    kind = _SPELLINGS.get(kind, kind)
    if kind == "living_street" and country in _WALKING_STREETS:
        kind = "walk"
    own = dict(zip(_KINDS, _BY_COUNTRY.get(region) or _BY_COUNTRY.get(country, ())))
    return own.get(kind) or _ANYWHERE.get(kind)

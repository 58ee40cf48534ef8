"""Swaps left and right in English, only where they name a side: not in "right of way" or "left the road"."""

import re

from game.scenario.lesson import FIGURE

_PAIRS = {"left": "right", "north": "south", "clockwise": "anticlockwise"}
_OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}
_WORD = re.compile(r"\b(?:left|right|(?:anti)?clockwise)\b|\b(?:north|south)", re.IGNORECASE)

_SIDE = "(?:left|right)"
_STEERING = r"(?:turn|swerv|steer|veer|bear|signal|indicat|bend|curv)(?:e|s|es|ed|led|ing|ling)?"
_MOVING = r"(?:(?:keep|look|glanc|pull|mov|drift|spin|slid)(?:e|s|es|ed|ing)?|go|goes|going|went|kept)"
_THINGS = (
    r"(?:hand|turn|lane|side|wheel|tyre|tire|mirror|shoulder|kerb|curb|verge|door|bend|wing|corner"
    r"|front|rear|indicator|headlight|pavement|hook)s?"
)
_OWNER = r"(?:the|its|their|your|his|her|our|my|\w+['\u2019]s)"
_NO_NOUN_FOLLOWS = (
    r"(?!\s+\w)|(?=\s+(?:and|or|but|then|of(?! way)|is|was|at|to|in|as|when|while|before|for)\b)"
)
_NAMES_A_SIDE = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b{_STEERING} (?:hard |sharp |sharply )?{_SIDE}\b(?! (?:away|now)\b)",
        rf"\b{_MOVING} {_SIDE}\b(?:{_NO_NOUN_FOLLOWS})(?! (?:at|in|to|before)\b)",
        rf"\b{_SIDE}[ -]{_THINGS}\b",
        rf"\b(?:front|rear)[ -]{_SIDE}\b",
        rf"\b(?:on|to|from|towards?) {_OWNER} {_SIDE}\b(?:{_NO_NOUN_FOLLOWS})",
        rf"\b{_SIDE}(?:,? (?:and|or|to|then) {_SIDE}|, {_SIDE})+\b(?! of way)",
        rf"^{_SIDE}\W*$",
        r"(?<!-)\b(?:anti)?clockwise\b",
        r"(?-i:\b(?:north|south)(?:-?east|-?west|wards?|ern)?\b)",  # with a capital it is a name
        r"\b(?:north|south)bound\b",
    )
]


def mirrored_words(words: str) -> str:
    sides = [found.span() for pattern in _NAMES_A_SIDE for found in pattern.finditer(words)]
    figures = [found.span() for found in FIGURE.finditer(words)]

    def swapped(found: re.Match[str]) -> str:
        word = found[0]
        if not _is_within(found.start(), sides) or _is_within(found.start(), figures):
            return word
        opposite = _OPPOSITES.get(word.casefold(), word)
        if word.isupper():
            return opposite.upper()
        return opposite.capitalize() if word.istitle() else opposite

    return _WORD.sub(swapped, words)


def _is_within(place: int, spans: list[tuple[int, int]]) -> bool:
    return any(start <= place < end for start, end in spans)

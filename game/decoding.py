"""Turns a user's file into text."""

import logging

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of an empty file


def decoded(content: bytes) -> str:
    """As Excel and Notepad save it: UTF-8, UTF-16 with its byte-order mark, or Windows-1252."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""

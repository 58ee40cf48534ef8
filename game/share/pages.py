"""Fills in the templates. Everything is escaped unless it is marked as markup.

Their words are marked for gettext, as in `{{ _("And %(count)s more.", count=n) }}`. What fills a placeholder
is escaped too.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from game.words import language_code, tr, tr_count

MOST_ROWS = 40  # of a table
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("game.share"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
    extensions=["jinja2.ext.i18n"],
)
_TEMPLATES.install_gettext_callables(tr, tr_count, newstyle=True)  # type: ignore[attr-defined]


class Table(NamedTuple):
    """For the templates' `table`, which leaves out one that has no rows."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


def printable(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def page(template: str, **values: Any) -> Markup:
    return Markup(printable(_TEMPLATES.get_template(template).render(values, language=language_code())))

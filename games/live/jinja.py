"""The pieces of a table's live region, which are Jinja templates.

Every move renders the region once for each seat, and Django's own templates take over twice
as long. A piece sees only the values that it is given. A Django template shows one with
`{% piece %}`, and an app adds the functions that its pieces call to `functions`.
"""

import re
from functools import lru_cache
from typing import Any

from django.template.defaultfilters import capfirst, linebreaksbr, pluralize
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment
from jinja2.ext import Extension
from markdown_it import MarkdownIt

from games.engine.computer import Strength

_code_spans = MarkdownIt("zero").enable("backticks")


def with_code(text: str) -> SafeString:
    """What stands between backticks is a letter, a square or a formula."""
    html: str = _code_spans.renderInline(text)
    return mark_safe(html)


class Unindent(Extension):
    """Indentation would only lengthen each push."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


@lru_cache(maxsize=10_000)
def url(route: str, *arguments: object) -> str:
    return reverse(route, args=arguments)


functions: dict[str, Any] = {"url": url, "strengths": list(Strength)}


def environment(**options: Any) -> Environment:
    """For Django's Jinja backend, which is named in the settings."""
    made = Environment(**options, keep_trailing_newline=True, extensions=[Unindent])
    made.filters.update((f.__name__, f) for f in (capfirst, linebreaksbr, pluralize, with_code))
    made.globals.update(functions)
    return made


def render(name: str, /, **values: object) -> SafeString:
    return mark_safe(render_to_string(f"{name}.jinja", values, using="jinja2"))

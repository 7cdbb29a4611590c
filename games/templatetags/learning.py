"""What pages show a newcomer: a coach's words, and the meanings of terms of art."""

from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from games import registry
from games.terms import alphabetical

register = template.Library()

_code_spans = MarkdownIt("zero").enable("backticks")


@register.filter
def with_code(text: str) -> SafeString:
    """What stands between backticks is a letter, a square or a formula."""
    html: str = _code_spans.renderInline(text)
    return mark_safe(html)


@register.simple_tag
@cache
def glossary(slug: str = "") -> SafeString:
    """The terms of this game, or of every table game. Once on a page."""
    slugs = [slug] if slug else list(registry.table_games)
    terms = {term for each in slugs for term in registry.glossaries[each]}
    return render_to_string("games/glossary.html", {"terms": alphabetical(terms)})

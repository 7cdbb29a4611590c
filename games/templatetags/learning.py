"""What pages show a newcomer: a coach's words, and the meanings of terms of art."""

from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games import registry
from games.engine.glossary import alphabetical
from games.live.jinja import with_code

register = template.Library()
register.filter(with_code)


@register.simple_tag
@cache
def glossary(slug: str = "") -> SafeString:
    """The terms of this game, or of every table game. Once on a page."""
    slugs = [slug] if slug else list(registry.table_games)
    terms = {term for each in slugs for term in registry.glossaries[each]}
    return render_to_string("games/glossary.html", {"terms": alphabetical(terms)})

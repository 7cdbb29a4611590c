from typing import Any

from django import template
from django.utils.safestring import SafeString

from games.live import jinja

register = template.Library()


@register.simple_tag
def piece(name: str, /, **values: Any) -> SafeString:
    """One of `games.live.jinja`, which sees only the values that are given here."""
    return jinja.render(name, values)

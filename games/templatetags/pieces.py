from typing import Any

from django import template
from django.utils.safestring import SafeString

from games import pieces

register = template.Library()


@register.simple_tag
def piece(name: str, /, **values: Any) -> SafeString:
    """One of `games.pieces`, which sees only the values that are given here."""
    return pieces.render(name, values)

from typing import Any

from django import template

from rigornomic.text import diffs

register = template.Library()


@register.inclusion_tag("rigornomic/rules/diff.html")
def diff(old: str, new: str) -> dict[str, Any]:
    return {"pieces": diffs.diff(old or "", new or "")}

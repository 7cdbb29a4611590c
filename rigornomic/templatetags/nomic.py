"""Players' words, comments and the log, for any page that has `game` in its context."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.lib.form_tokens import new_token
from rigornomic.forms.comments import CommentForm
from rigornomic.models.comments import comments_on
from rigornomic.models.games import Entity
from rigornomic.models.log import Entry
from rigornomic.models.rulings import nullifications
from rigornomic.text import diffs
from rigornomic.text.markdown import link_mentions, render

register = template.Library()

LATEST_COMMENTS = 20
LATEST_ENTRIES = 10


@register.simple_tag(takes_context=True)
def prose(
    context: template.Context, text: str, mentioned: dict[str, int] | None = None
) -> SafeString:
    html = mark_safe(render(str(text), context["game"].code, tuple((mentioned or {}).items())))
    return format_html('<div class="prose words" dir="auto">{}</div>', html)


@register.simple_tag(takes_context=True)
def mentions(context: template.Context, text: str) -> SafeString:
    """Plain text, with links to the rules, proposals and CFJs that it names."""
    return mark_safe(link_mentions(str(text), context["game"].code))


@register.inclusion_tag("rigornomic/comments/latest.html", takes_context=True)
def comments(context: template.Context, entity: Entity) -> dict[str, Any]:
    latest = list(comments_on(entity).reverse()[: LATEST_COMMENTS + 1])
    return {
        **context.flatten(),  # type: ignore[dict-item]
        "entity": entity,
        "comments": latest[:LATEST_COMMENTS][::-1],
        "more": len(latest) > LATEST_COMMENTS,
        "form": CommentForm(),
        "token": new_token(),
    }


@register.inclusion_tag("rigornomic/log/history.html", takes_context=True)
def history(context: template.Context, entity: Entity, unfolded: bool = False) -> dict[str, Any]:
    entries = context["game"].entries.filter(target_kind=entity.kind, target_id=entity.pk)
    latest = list(entries.select_related("revision").reverse()[: LATEST_ENTRIES + 1])
    return {
        **context.flatten(),  # type: ignore[dict-item]
        "entity": entity,
        "unfolded": unfolded,
        "entries": latest[:LATEST_ENTRIES],
        "more": len(latest) > LATEST_ENTRIES,
    }


@register.simple_tag(takes_context=True)
def nullifier(context: template.Context, entry: Entry) -> int | None:
    """The number of the ruling that holds that it never took place. One query serves a page."""
    game = context["game"]
    if "_nullifiers" not in vars(game):
        game._nullifiers = dict(nullifications(game).values_list("details__entry", "number"))
    number: int | None = game._nullifiers.get(entry.number)
    return number


@register.inclusion_tag("rigornomic/rules/diff.html")
def diff(old: str, new: str) -> dict[str, Any]:
    return {"pieces": diffs.diff(old or "", new or "")}

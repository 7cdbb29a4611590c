from datetime import datetime, timedelta

import segno
from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince

from games import registry
from games.models import Course, Hour, Person, Room
from games.play import rematches, textbooks
from games.play.course_parts import CourseTab

register = template.Library()
register.simple_tag(rematches.offered_to, name="rematches_offered_to")
register.filter(registry.set_work_of)


@register.filter
def time_from_now(instant: datetime) -> str:
    """How far ahead or behind it is. Django's own filters say "0 minutes"."""
    earlier, later = sorted((instant, timezone.now()))
    return (
        timesince(earlier, later) if later - earlier >= timedelta(minutes=1) else "under a minute"
    )


@register.filter
def game_title(played: Room | Hour) -> str:
    return registry.plugin_of(played).title


@register.filter
def played_in(room: Room) -> str:
    """The match or the kind of game."""
    return registry.plugin_of(room).describe(room)[0]


@register.filter
def captions(room: Room) -> list[str]:
    return [text for caption in registry.room_captions if (text := caption(room))]


@register.filter
def described(hour: Hour) -> list[str]:
    return registry.plugin_of(hour).hours.describe(hour)


@register.simple_tag(takes_context=True)
def textbook_choice(context: template.RequestContext) -> dict[str, object]:
    slug = textbooks.textbook_of(context.request)
    return {
        "slug": slug,
        "title": registry.textbooks[slug],
        "books": registry.textbooks.items(),
        "course": textbooks.set_by_course(context.request),
    }


@register.simple_tag
def qr_code(link: str) -> SafeString:
    svg = segno.make_qr(link).svg_inline(
        omitsize=True, light="#fff", svgclass="qr", title="QR code of the link"
    )
    return mark_safe(svg)


@register.simple_tag
def csrf_cookie_name() -> str:
    return settings.CSRF_COOKIE_NAME


@register.simple_tag
def course_tabs(course: Course, person: Person) -> list[CourseTab]:
    return [tab for tab in registry.course_tabs if not tab.is_shown or tab.is_shown(course, person)]


@register.simple_tag(takes_context=True)
def tab(
    context: template.RequestContext,
    label: str,
    route: str,
    *arguments: object,
    root: bool = False,
    branch: str = "",
) -> SafeString:
    """A tab is current on the pages below its own too, unless it is the root of them all, or owns
    only one `branch` of them."""
    path, here = reverse(route, args=arguments), getattr(context.get("request"), "path", "")
    below = here.startswith(path + branch) and not root
    current = "page" if here == path or below else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', path, current, label)

"""The daily digest. A day is marked as done in the transaction that stores its letter, so neither
a restart nor a second process can send another."""

import logging
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from rigornomic.actions import game_transaction
from rigornomic.models.games import Game
from rigornomic.models.notices import Letter, Mailing, Notice, Preferences
from rigornomic.notifications import mail, news
from rigornomic.text.time_wording import readings

logger = logging.getLogger(__name__)

HOUR = 7
MOST_LINES = 40
LINE_LENGTH = 300
AT_A_TIME = 20
"""A whole class falls due at one instant, and deadlines share the ticker."""


def from_now(own: Preferences, game: Game) -> dict[str, object]:
    """The columns of one who has had today's digest, and needs to hear only of what follows."""
    day = max(_day(own), own.digest_day or date.min)
    return {
        "digest_day": day,
        "digest_due": _morning_after(day, own),
        "digest_entry": game.last_entry,
        "digest_notice": _notices(own).aggregate(last=Max("pk"))["last"] or 0,
    }


def write_all() -> None:
    if not mail.is_on():
        return
    due = Q(digest_due=None) | Q(digest_due__lte=timezone.now())
    waiting = Preferences.objects.filter(due, mailing=Mailing.DAILY, confirmed=True)
    for each in waiting.select_related("game")[:AT_A_TIME]:
        try:
            game = game_transaction.catch_up(each.game)
            with transaction.atomic():
                if own := waiting.select_for_update().filter(pk=each.pk).first():
                    _write(own, game)
        except Exception:
            logger.exception("A digest of Rigornomic game %s is stuck", each.game_id)
            waiting.filter(pk=each.pk).update(digest_due=timezone.now() + timedelta(hours=1))


def _write(own: Preferences, game: Game) -> None:
    row, done = Preferences.objects.filter(pk=own.pk), from_now(own, game)
    unsent = own.letters.filter(kind=Letter.Kind.DIGEST, sent=False)
    # They have changed zone, or the mail is held up. Either way the news keeps for tomorrow.
    if (own.digest_day and _day(own) <= own.digest_day) or unsent.exists():
        row.update(digest_day=done["digest_day"], digest_due=done["digest_due"])
        return
    if text := _text(own, game):
        path = game.get_absolute_url()
        kind = Letter.Kind.DIGEST
        mail.post(Letter(preferences=own, kind=kind, address=own.address, text=text, path=path))
    row.update(**done)


def _text(own: Preferences, game: Game) -> str:
    """Empty if nothing has happened but what they did themselves."""
    unread = _notices(own).filter(pk__gt=own.digest_notice, read=False, due=None)
    entries = news.headlines(game, own.digest_entry).exclude(player__person=own.person_id)
    happened = list(entries.reverse().values_list("effect", flat=True)[:MOST_LINES])[::-1]
    personal = unread.exclude(
        text__in=game.entries.filter(number__gt=own.digest_entry).values("effect")
    )
    told = list(personal[:MOST_LINES])[::-1]
    if not (happened or told):
        return ""
    citizen, now = own.citizen, timezone.now()
    needs = game_transaction.needs_of(game, citizen)
    context = {
        "site": settings.PUBLIC_URL,
        "needs": [
            (need, need.due and readings(need.due, own.zone, game.calendar.zone, now)[0])
            for need in needs[:MOST_LINES]
        ],
        "told": [(news.line(each.text, LINE_LENGTH), each.path) for each in told],
        "happened": [news.line(effect, LINE_LENGTH) for effect in happened],
        "earlier": entries.count() - len(happened),
        "log": reverse("rigornomic:log", args=[game.code]),
    }
    return render_to_string("rigornomic/mail/digest_news.txt", context).strip()


def _notices(own: Preferences) -> QuerySet[Notice]:
    return Notice.objects.filter(player__game=own.game_id, player__person=own.person_id)


def _day(own: Preferences) -> date:
    """The last whose morning has come."""
    return (timezone.now().astimezone(own.zone) - timedelta(hours=HOUR)).date()


def _morning_after(day: date, own: Preferences) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(HOUR), own.zone)

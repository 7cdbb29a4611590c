"""A game's front page: your next move, the race, what you missed and what is coming."""

from django.http import HttpResponse

from games.lib.time_zones import zone_called
from rigornomic import access
from rigornomic.actions import citizens, game_transaction, preferences, tutorials
from rigornomic.actions.acts import Act
from rigornomic.display.race import race
from rigornomic.display.upcoming import upcoming
from rigornomic.models.citizens import Participation
from rigornomic.models.notices import Preferences
from rigornomic.models.proposals import Proposal
from rigornomic.notifications import news
from rigornomic.templatetags.times import ZONE_COOKIE
from rigornomic.views.common import Visit, game_view

MOST_NEWS = 20
LATEST = 5
"""How much of the log is shown to one who has missed nothing, or has not been here before."""
MOST_UPCOMING = 8
MOST_THREADS = 5
MOST_WINS = 3


@game_view
def home(visit: Visit) -> HttpResponse:
    if visit.posted("wake") and (done := visit.attempt(lambda act: _wake(act, visit))):
        return done
    if visit.posted("let_days_pass") and (done := visit.attempt(tutorials.let_days_pass)):
        return done
    game, me = visit.game, visit.citizen
    own = _note_visit(visit) if visit.player else None
    missed = game.last_entry - own.seen_before if own and own.seen_before else 0
    shown = min(missed, MOST_NEWS) or LATEST
    unread = game.threads.unread_by(visit.request.user.pk)
    needs = game_transaction.needs_of(game, me)
    offers = [need for need in needs if need.optional]
    offered = [need.subject for need in offers]
    return visit.page(
        "home/home",
        unseen_wins=game.cycles.filter(victory__unseen_by=visit.player.pk if visit.player else 0)
        .select_related("winner")
        .reverse()[:MOST_WINS],
        needs=[need for need in needs if not need.optional],
        offers=offers,
        draft=me and me.proposals.filter(status=Proposal.Status.ACTIVE).last(),
        race=race(game, me),
        upcoming=[each for each in upcoming(game) if each.subject not in offered][:MOST_UPCOMING],
        entries=(game.entries.all() if missed else news.of(game)).reverse()[:shown],
        missed=missed,
        unread_threads=unread[:MOST_THREADS] if visit.may_talk else [],
        unshown=max(0, missed - shown),
        newcomer=bool(me and not me.proposals.exists() and not me.votes.exists()),
        living=game.citizens.filter(participation=Participation.ALIVE).count(),
        may_join=not me and access.may_claim(visit.request.user, game),
        unsaved_link=bool(own and not own.return_saved and access.may_return(own.person)),
    )


def _wake(act: Act, visit: Visit) -> str | None:
    citizens.fiat(act, Participation.ALIVE)
    back = visit.request.POST.get("back", "")
    return back if back.startswith(act.game.get_absolute_url()) and back.isprintable() else None


def _note_visit(visit: Visit) -> Preferences:
    request = visit.request
    own = preferences.of(visit.game, request.user.pk or 0)
    zone = request.COOKIES.get(ZONE_COOKIE, "")
    if zone != own.browser_zone and zone_called(zone):
        preferences.change(own, browser_zone=zone)
    if visit.is_looking:
        preferences.note_visit(own, visit.game)
    return own

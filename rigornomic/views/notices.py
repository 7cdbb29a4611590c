from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.engine.refusals import Refusal
from games.forms import number_in
from games.views.paging import page_of
from rigornomic import access
from rigornomic.actions.notices import mark_read, mark_read_about
from rigornomic.views.common import Visit, game_view


@game_view
def notices(visit: Visit) -> HttpResponse:
    player = access.require_player(visit.player)
    if posted := visit.posted("read"):
        try:
            mark_read(player, number_in(posted, "up_to"))
            return redirect(visit.request.path)
        except Refusal as refusal:
            visit.refusal = refusal
    latest = player.notices.filter(read=False).first()
    page = page_of(visit.request, player.notices.all())
    return visit.page("home/notices", page=page, latest_unread=latest)


@game_view
def notice(visit: Visit, notice_id: int) -> HttpResponse:
    """Following a notice reads all those about the same thing."""
    player = access.require_player(visit.player)
    path = get_object_or_404(player.notices.all(), pk=notice_id).path
    mark_read_about(player, [path])
    return redirect(path)

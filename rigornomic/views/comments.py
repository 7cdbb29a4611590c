from django.http import Http404, HttpResponse

from games.views.paging import page_of
from rigornomic.actions import posts
from rigornomic.actions.acts import Act
from rigornomic.forms.comments import CommentForm
from rigornomic.law import entities
from rigornomic.models.cases import Case
from rigornomic.models.comments import PAGE_SIZE, comments_on
from rigornomic.models.proposals import Proposal
from rigornomic.views.common import Visit, game_view


@game_view
def comments(visit: Visit, kind: str, entity_id: int) -> HttpResponse:
    """The whole discussion, and where a comment that was refused is shown again."""
    subject = entities.find(visit.game, kind, entity_id)
    if not isinstance(subject, Proposal | Case):
        raise Http404("This game has no such proposal or CFJ.")
    form = CommentForm(visit.posted("comment"))

    def add(act: Act) -> str:
        added = posts.publish(act, subject, form.cleaned_data["comment"])
        return f"{subject.get_absolute_url()}#comment-{added.pk}"

    return visit.attempt(add, form, talking=True) or visit.page(
        "comments/all",
        entity=subject,
        form=form,
        page=page_of(visit.request, comments_on(subject), PAGE_SIZE),
    )

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.text import slugify

from games.views.downloads import download
from games.views.paging import page_of
from rigornomic.forms.rules import RulesetForm
from rigornomic.law import clerk, rulebook, running_effects
from rigornomic.models.rules import Rule
from rigornomic.ruleset import initial
from rigornomic.ruleset.house_rulings import HOUSE_RULINGS, LIMITS, LOOPHOLES
from rigornomic.ruleset.markdown import write_rules
from rigornomic.ruleset.texts import MAX_NUMBER, RuleText
from rigornomic.views.common import Visit, game_view

REVISIONS_A_PAGE = 5
LATEST = 20


@game_view
def rules(visit: Visit) -> HttpResponse:
    form = RulesetForm(visit.request.GET)
    until, law = form.until(), clerk.of(visit.game)
    query = form.cleaned_data.get("q", "")
    clauses = rulebook.ruleset(visit.game, until)
    found = rulebook.search(clauses, query)
    return visit.page(
        "rules/list",
        form=form,
        query=query,
        moment=until and form.moment(),
        total=len(clauses),
        clauses=[
            (clause, "" if until else rulebook.automation_label(clause.wording.rule, law))
            for clause in found
        ],
        own=[clause.wording for clause in clauses if clause.wording.rule.origin is None],
        by_precedence=sorted(clauses, key=lambda clause: clause.rank),
        destroyed=visit.game.rules.filter(destroyed=True),
        preamble=initial.PREAMBLE,
        credit=initial.CREDIT,
    )


@game_view
def markdown(visit: Visit) -> HttpResponse:
    game, form = visit.game, RulesetForm(visit.request.GET)
    if not form.is_valid():
        return redirect(reverse("rigornomic:rules", args=[game.code], query=visit.request.GET))
    until = form.until()
    wordings = [clause.wording for clause in rulebook.ruleset(game, until)]
    moment = form.moment() if until else f"log entry {game.last_entry}"
    text = write_rules(
        game.name,
        f"As of {moment}. {initial.CREDIT}",
        [(RuleText(each.number, each.title, each.text), each.mutability) for each in wordings],
    )
    return download(text, f"{slugify(game.name) or 'rigornomic'}-rules.md")


@game_view
def rule(visit: Visit, number: int) -> HttpResponse:
    """A number that no rule has now leads to the rule that had it."""
    game = visit.game
    if number > MAX_NUMBER:
        raise Http404
    if standing := game.rules.standing().filter(number=number).first():
        return _rule_page(visit, standing)
    former = rulebook.once_numbered(game, number)
    if len(former) == 1:
        return redirect(former[0])
    response = visit.page("rules/missing", number=number, former=former)
    response.status_code = 200 if former else 404
    return response


@game_view
def rule_by_id(visit: Visit, rule_id: int) -> HttpResponse:
    found = get_object_or_404(visit.game.rules, pk=rule_id)
    return _rule_page(visit, found) if found.destroyed else redirect(found)


@game_view
def house_rulings(visit: Visit) -> HttpResponse:
    return visit.page(
        "rules/house_rulings", rulings=HOUSE_RULINGS.values(), limits=LIMITS, loopholes=LOOPHOLES
    )


def _rule_page(visit: Visit, rule: Rule) -> HttpResponse:
    game, law = visit.game, clerk.of(visit.game)
    automations, settings = rulebook.terms_of(rule, law)
    page = page_of(visit.request, rule.revisions.reverse(), REVISIONS_A_PAGE)
    revisions = list(page)
    older = rule.revisions.filter(pk__lt=revisions[-1].pk).last()
    causes = game.proposals.in_bulk([each.proposal_id for each in revisions if each.proposal_id])
    return visit.page(
        "rules/rule",
        rule=rule,
        label=rulebook.automation_label(rule, law),
        automations=automations,
        settings=settings,
        running=[each for each in running_effects.of(game) if each.rule == rule],
        reworded=rule.origin and rule.prose != rule.revisions.all()[0].prose,
        page=page,
        history=[
            (revision, before, causes.get(revision.proposal_id or 0))
            for revision, before in zip(revisions, [*revisions[1:], older], strict=True)
        ],
        proposals=game.proposals.filter(pk__in=rule.steps.values("proposal")).reverse()[:LATEST],
        cases=game.cases.filter(rules=rule).order_by("-number")[:LATEST],
        latest=LATEST,
    )

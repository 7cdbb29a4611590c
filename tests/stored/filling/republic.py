"""A second game of Rigornomic, left with every kind of business open."""

from unittest.mock import patch

from django.urls import reverse

from games.models import Person
from rigornomic.actions import (
    changes,
    channels,
    citizens,
    draws,
    elections,
    forum,
    founding,
    game_transaction,
    impeachment,
    overruling,
    preferences,
    reminders,
    rulings,
    tokens,
    trials,
)
from rigornomic.law import clerk
from rigornomic.models.cases import Decision
from rigornomic.models.citizens import Form
from rigornomic.models.games import Game
from rigornomic.models.notices import Mailing
from rigornomic.models.offices import RANDOMNESS, STASIS_AVERSION
from rigornomic.ruleset.declarations import Declaration
from rigornomic.ruleset.effects import Award
from tests.stored.filling.browsers import days_ago

WEBHOOK = "https://chat.invalid/api/webhooks/1/only-for-tests"
ADDRESS = "ann@mail.invalid"


def fill(cast):
    """Returns a script's token, and a calendar's address."""
    people = [cast.account.person, cast.guest.person, cast.student.person]
    people += [Person.objects.create(name=name) for name in ("Dot", "Eli", "Fay")]
    with days_ago(9):
        game = founding.found(
            people[0], name="The Assembly", joining=Game.Joining.ANYONE, quick_start="race"
        )
        story = _Story(game, people)
        for person in people[1:]:
            story.do(person, citizens.join, person, person.name.split()[0], True)
        story.pay_daily()
        story.make_an_office()
    with days_ago(3):
        story.cast_ballots()
    story.end_stasis()
    story.impeach()
    story.rule(changes.Finding("A hood is a hat."), countersigned=False)
    story.talk(cast.guest)
    reminders.remind_all()
    cast.account.keep_address(game.get_absolute_url())
    return _keep_in_touch(game, people[0])


class _Story:
    def __init__(self, game, people):
        self.game, self.people = game, people

    def do(self, person, action, *arguments, **options):
        with game_transaction.acting(self.game, person.pk) as act:
            return action(act, *arguments, **options)

    def citizen(self, person):
        return self.game.citizens.get(player__person=person)

    def rule(self, change, countersigned=True):
        cited = self.game.rules.get(origin=102).pk
        ruling = self.do(self.people[1], rulings.record, change, reason="Agreed.", rule_id=cited)
        if countersigned:
            self.do(self.people[2], rulings.countersign, ruling.pk)

    def pay_daily(self):
        wage = Declaration(effects=(Award("period", "Points", "1", days=1),))
        self.rule(changes.Enactment(330, "Wages", "Citizens are paid.", wage.to_json()))

    def make_an_office(self):
        self.do(self.people[0], draws.set_standing_order, False)
        self.rule(changes.NewOffice("Hats", seats=2))
        self.hats = self.game.offices.latest("pk")
        for person in self.people[:3]:
            self.do(person, elections.petition, self.hats.pk)

    def cast_ballots(self):
        """One is elected, and a draw is owed for the other seat."""
        for voter, candidate in ((0, 0), (1, 0), (2, 1), (3, 2)):
            named = self.citizen(self.people[candidate])
            self.do(self.people[voter], elections.cast_ballot, self.hats.pk, named.pk)

    def end_stasis(self):
        caller, defendant = self.people[1], self.citizen(self.people[3])
        claim = clerk.of(self.game).stasis_phrase
        case = self.do(caller, trials.file, claim, "Nothing has passed.", [defendant.pk])
        poobah = self.game.offices.get(origin=RANDOMNESS).holders.get().player.person
        self.do(poobah, draws.draw, case.kind, case.pk)
        judge = Person.objects.get(rigornomic_players__citizen__cases_judged=case)
        self.do(judge, trials.accept, case.pk)
        self.do(judge, trials.decide, case.pk, Decision.TRUE, reasoning="So it seems.")
        self.do(self.people[3], overruling.vote, case.pk, Form.NO)

    def impeach(self):
        office = self.game.offices.get(origin=STASIS_AVERSION)
        self.do(self.people[4], impeachment.impeach, office.pk)
        self.do(self.people[4], impeachment.vote, office.pk, Form.NO)

    def talk(self, browser):
        code = self.game.code
        browser.post("rigornomic:new_thread", code, action="start", title="Hats", text="Who pays?")
        thread = self.game.threads.get()
        forum.mark_read(thread, browser.person.pk, 1)
        self.do(self.people[0], forum.reply, thread.pk, "@Gus does, by rule 330.")
        browser.keep_address(reverse("rigornomic:thread", args=[code, thread.number]) + "?page=1")


def _keep_in_touch(game, person):
    own = preferences.of(game, person.pk)
    preferences.change(own, chosen_zone="America/Toronto")
    preferences.subscribe(own, ADDRESS, Mailing.DAILY)
    preferences.confirm(own, ADDRESS)
    channels.connect(game, person, WEBHOOK)
    with patch.object(tokens.secrets, "token_urlsafe", lambda _: "only-for-tests"):
        token = tokens.make(game.citizens.get(player__person=person), person, "A script")
    return {
        "script": {"address": f"{game.get_absolute_url()}state.json", "token": token},
        "calendar": reverse("rigornomic:feed", args=[own.feed_key]),
    }

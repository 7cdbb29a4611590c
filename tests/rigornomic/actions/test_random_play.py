"""Random actions and clock jumps, with what must hold after each."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta
from random import Random

from django.apps import apps
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from games.engine.refusals import Refusal
from rigornomic.actions import (
    changes,
    citizens,
    drafting,
    draws,
    elections,
    game_transaction,
    impeachment,
    overruling,
    rulings,
    tenures,
    trials,
    voting,
)
from rigornomic.law import clerk
from rigornomic.law.clerk import Automation, Declaration
from rigornomic.models.cases import Decision, Status
from rigornomic.models.citizens import Form, Participation
from rigornomic.models.offices import Office
from rigornomic.models.proposals import Proposal
from rigornomic.plugin.front_page import with_business
from rigornomic.proposing import drafts
from rigornomic.text.name_keys import key_of

PEOPLE = ["F", "Ada", "Ben", "Cy", "Dee", "Eve"]
NAMES = ["Ida", "IDA", "ada", "Hats", "Cycle #1", "Jo", "Kit"]
DECLARATIONS = [
    Declaration(),
    Declaration({"voting_days": 1}),
    Declaration({"voting_days": 10, "early_close": True}),
    Declaration(manual=frozenset([Automation.RESOLUTION])),
    Declaration(automatic=frozenset([Automation.RESOLUTION])),
]
RECORD = "Citizen Cycle Rule Proposal Vote Case Office Tenure Successor Ballot Draw Ruling"


def propose(act, chance):
    title = f"{chance.choice(NAMES)} {chance.randrange(9)}"
    voting_rule = act.game.rules.get(origin=301)
    step = chance.choice(
        [
            drafts.enact(chance.randrange(310, 314), chance.choice(NAMES), "Hats are red."),
            drafts.amend(voting_rule, f"Vote {title}.", chance.choice(DECLARATIONS)),
        ]
    )
    return drafting.finalize(act, drafting.create(act, drafts.Draft(title, [step])).pk, True)


def moves(world, chance):
    """Each is a person, an action and its arguments. Many will be refused."""
    game, anyone, pick = world.game, chance.choice(PEOPLE), chance.choice
    citizen, office = pick(list(game.citizens.all())), pick(list(game.offices.all()))

    def player_of(citizen):
        return citizen.player.person.name if citizen and citizen.player else anyone

    yield anyone, propose, chance
    yield anyone, citizens.parent
    yield anyone, citizens.claim, citizen.pk, world.person(anyone), pick(NAMES), True
    yield anyone, citizens.fiat, pick([Participation.ALIVE] * 6 + list(Participation))
    yield anyone, trials.file, "Hats are red.", "", [citizen.pk]
    yield anyone, elections.petition, office.pk
    yield anyone, elections.cast_ballot, office.pk, citizen.pk
    yield anyone, impeachment.impeach, office.pk
    yield anyone, impeachment.vote, office.pk, Form.NO
    holder = player_of(office.holders.first())
    yield holder, elections.set_temporary, office.pk
    yield holder, tenures.add_successor, office.pk, citizen.pk
    yield holder, draws.set_standing_order, chance.random() < 0.5
    change = pick(
        [
            changes.Winner(citizen.pk),
            changes.ParticipationChange(citizen.pk, pick(Participation.values)),
            changes.OfficeStatus(office.pk, pick(Office.Status.values)),
            changes.OfficeHolders(office.pk, [citizen.pk]),
        ]
    )
    authority = game.rules.first().pk
    yield anyone, lambda act: rulings.record(act, change, reason="Custom.", rule_id=authority)
    for ruling in game.rulings.order_by("-pk")[:1]:
        yield anyone, rulings.countersign, ruling.pk
    for proposal in game.proposals.order_by("-pk")[:2]:
        yield anyone, voting.vote, proposal.pk, pick(list(Form))
    for owed in draws.owed(game):
        yield holder, draws.draw, owed.subject.kind, owed.subject.pk
    for case in game.cases.order_by("-pk")[:2]:
        judge = player_of(case.appellate_judge or case.judge)
        yield judge, trials.accept, case.pk
        yield judge, trials.decide, case.pk, pick(list(Decision))
        yield anyone, trials.appeal, case.pk
        yield anyone, overruling.vote, case.pk, pick([Form.NO, Form.YES])


def record():
    """The game's state, apart from the log. Row ids are left out, since a rollback spends them."""
    return {
        name: [
            {column: value for column, value in row.items() if not column.endswith("id")}
            for row in apps.get_model("rigornomic", name).objects.order_by("pk").values()
        ]
        for name in RECORD.split()
    }


def machine(world, events):
    class Play(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            world.at("2027-03-01T10:00:00-08:00")
            self.start = transaction.savepoint()

        @rule(seed=st.integers())
        def act(self, seed):
            chance = Random(seed)
            for _ in range(4):
                move = chance.choice(list(moves(world, chance)))
                before, entries = record(), world.game.last_entry
                with suppress(Refusal):
                    world.do(*move)
                assert record() == before or world.game.last_entry > entries

        @rule(hours=st.sampled_from([5, 14, 60, 100, 200]))
        def catching_up_once_equals_catching_up_often(self, hours):
            start, drawn = timezone.now(), world.game.draws.count()

            def outcome(steps):
                for step in range(1, steps + 1):
                    world.clock.move_to(start + timedelta(hours=hours) * step / steps, tick=False)
                    game = world.game
                return record(), list(game.entries.values_list("number", "at", "effect"))

            fork = transaction.savepoint()
            often = outcome(10)
            # T5: a draw is made when the server is there to make it, and is never back-dated.
            comparable = world.game.draws.count() == drawn
            transaction.savepoint_rollback(fork)
            assert outcome(1) == often or not comparable

        @invariant()
        def names_are_unique_and_the_log_is_in_order(self):
            game = world.game
            kinds = (game.citizens, game.rules, game.proposals, game.cases, game.offices)
            keys = [key_of(str(each)) for kind in (*kinds, game.cycles) for each in kind.all()]
            assert len(keys) == len(set(keys))
            numbers, instants = zip(*game.entries.values_list("number", "at"), strict=True)
            assert numbers == tuple(range(1, game.last_entry + 1))
            assert list(instants) == sorted(instants)
            due = [timer.due for timer in game_transaction.timers(game)]
            assert game.next_due == min(due, default=None)
            assert all(instant > timezone.now() for instant in due)

        @invariant()
        def the_front_page_looks_wherever_something_waits(self):
            game = world.game
            needs = game_transaction.needs(game, list(game.citizens.all()))
            looked = set(with_business(game.citizens.all()).values_list("pk", flat=True))
            assert {need.citizen_id for need in needs if not need.optional} <= looked

        def teardown(self):
            try:
                self.every_page_opens()
                self.nothing_is_stuck()
                events.update(world.game.entries.values_list("event", flat=True))
            finally:
                transaction.savepoint_rollback(self.start)

        def every_page_opens(self):
            game, client = world.game, world.browser("Ada").client
            lists = ("home", "proposals", "cases", "offices", "rulings", "log")
            paths = [reverse(f"rigornomic:{name}", args=[game.code]) for name in lists]
            for kind in (game.proposals, game.cases, game.offices):
                paths += [each.get_absolute_url() for each in kind.order_by("-pk")[:2]]
            assert {client.get(path).status_code for path in paths} == {200}

        def nothing_is_stuck(self):
            """Left alone, all that is open ends, or waits for a draw or a ruling."""
            for _ in range(8):
                world.clock.shift(timedelta(days=8))
                game = world.game
            if clerk.of(game).runs(Automation.RESOLUTION):
                assert not game.proposals.filter(status=Proposal.Status.FINALIZED)
            awaiting_draw = {owed.subject for owed in draws.owed(game)}
            assert set(game.cases.exclude(status=Status.FINALIZED)) <= awaiting_draw
            assert not game.offices.filter(status=Office.Status.IMPEACHED)

    return Play


def test_random_play(world):
    events = Counter()
    budget = settings(max_examples=6, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(machine(world, events), settings=budget)
    assert {"proposal.accepted", "case.filed"} <= set(events), events
    assert len(events) >= 25, events

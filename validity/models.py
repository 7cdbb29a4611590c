from dataclasses import asdict
from functools import cache

from django.db import models

from games.models import Room, Seat, TableEvent
from validity.engine import actions
from validity.engine.lines import read_action, write_action
from validity.engine.mat import Section
from validity.engine.squares import glyph
from validity.logic.books import BOOKS, LEMMON, book_named
from validity.logic.rules import Rule, System, system
from validity.logic.textbook import Textbook


@cache
def games_in(book: Textbook) -> dict[int, str]:
    """What each game covers comes first, since a bare number reads as a count of games played."""

    def named(*rules: Rule) -> str:
        return ", ".join(map(book.name, rules))

    signs = ", ".join(glyph(face, book) for face in ("->", "&", "v"))
    covered = (
        f"Conditionals: {named(Rule.MPP, Rule.MTT, Rule.CP)}",
        f"Connectives: {signs} and {named(Rule.RAA)}",
        f"Connectives with {glyph('<->', book)}",
        "Connectives and known sequents",
        f"The universal quantifier: {named(Rule.UI, Rule.UE)}",
        f"Quantifiers: {named(Rule.UI, Rule.UE, Rule.EI, Rule.EE)}",
        "Quantifiers and known sequents",
        "Identity and quantifiers",
    )
    return {game: f"{words} (Game {game})" for game, words in enumerate(covered, 1)}


GAMES = games_in(LEMMON)


def textbook_choices() -> list[tuple[str, str]]:
    return [(slug, book.title) for slug, book in BOOKS.items()]


class Setup(models.Model):
    class Deal(models.TextChoices):
        PREMISSES = "premisses", "Set premisses"
        SCREENED = "screened", "Random, with a basis"
        RAW = "raw", "Random, straight from the bags"
        PICKED = "picked", "Hand-picked"

    class RowLabels(models.TextChoices):
        ALL = "all", "Label every row"
        RULES = "rules", "Label only rules"
        NONE = "none", "No labels on rows"

    room = models.OneToOneField(Room, models.CASCADE, related_name="validity_setup")
    textbook = models.CharField(max_length=20, choices=textbook_choices, default=LEMMON.slug)
    game = models.PositiveSmallIntegerField(choices=GAMES, default=2)
    deal = models.CharField(max_length=10, choices=Deal, default=Deal.SCREENED)
    squares = models.TextField(
        blank=True,
        help_text="With spaces between: - & v -> <-> x y z w i e A V = F G H ?light ?dark ?red",
    )
    check_steps = models.BooleanField(
        "Check each step as it is written",
        default=True,
        help_text="The editor also fills in the assumptions. Typos are flagged either way.",
    )
    loose = models.BooleanField(
        "Loose discharge",
        default=False,
        help_text="RAA, vE and EE may discharge an assumption that was not used.",
    )

    no_padding = models.BooleanField(
        default=False,
        help_text="A step that only leads back to an earlier line spoils a proof. It brings loose "
        "discharge with it, and is always on with set premisses.",
    )
    # The names of the rules that set premisses are to need.
    practise = models.JSONField("Rules to practise", default=list, blank=True)
    row_labels = models.CharField(
        "Labels on rows",
        max_length=10,
        choices=RowLabels,
        default=RowLabels.ALL,
        help_text="A label says premiss, rule or unfinished. It never says whether a move is safe.",
    )

    @property
    def game_name(self) -> str:
        return games_in(self.book)[self.game]

    @property
    def unusual_labels(self) -> list[str]:
        """A part of a table's or an hour's description."""
        return [] if self.row_labels == self.RowLabels.ALL else [self.get_row_labels_display()]

    @property
    def named_rules(self) -> list[Rule]:
        return [Rule(name) for name in self.practise]

    @property
    def book(self) -> Textbook:
        return book_named(self.textbook)

    @property
    def system(self) -> System:
        no_padding = self.no_padding or self.deal == self.Deal.PREMISSES
        return system(self.game, self.loose or self.book.loose, no_padding)


class Draft(models.Model):
    """What a player is writing. It is handed in for them if the clock runs out."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="validity_draft")
    text = models.TextField()


class Event(TableEvent):
    """The columns are those of `actions.Verdict`. `sustained` is null where there is none."""

    sustained = models.BooleanField(null=True)
    reason = models.TextField(blank=True)
    hollow = models.BooleanField(default=False)
    error = models.CharField(max_length=30, blank=True)
    bad_line = models.PositiveSmallIntegerField(null=True)
    rule = models.CharField(max_length=10, blank=True)
    sequent = models.TextField(blank=True)
    pairing = models.JSONField(default=list)
    names = models.TextField(blank=True)

    @classmethod
    def of(cls, event: actions.Event) -> "Event":
        verdict = asdict(event.verdict) if event.verdict else {}
        return cls(seat=event.action.seat, action=write_action(event.action), **verdict)

    def read(self) -> actions.Event:
        if self.sustained is None:
            return actions.Event(read_action(self.action))
        pairing = tuple(
            actions.Payment(
                actions.Purpose(paid["purpose"]),
                paid["paid_for"],
                paid["section"] and Section(paid["section"]),
                paid["row"],
                paid["added"],
            )
            for paid in self.pairing
        )
        verdict = actions.Verdict(
            sustained=self.sustained,
            reason=self.reason,
            hollow=self.hollow,
            error=self.error,
            bad_line=self.bad_line,
            rule=self.rule,
            sequent=self.sequent,
            pairing=pairing,
            names=self.names,
        )
        return actions.Event(read_action(self.action), verdict)

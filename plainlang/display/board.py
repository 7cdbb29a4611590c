"""A state, as one seat may see it, arranged for the templates."""

from dataclasses import dataclass
from functools import cached_property

from games.engine.table import REFEREE
from games.play.headlines import Reader
from plainlang.display import answers, choices, wording
from plainlang.display.choices import Choice, PlayOptions
from plainlang.display.provisions import reading_guessed
from plainlang.display.result import Result
from plainlang.engine.actions import (
    Ask,
    Challenge,
    Guess,
    Pass,
    Play,
    Ruling,
    Sealed,
    Solve,
    Verdict,
)
from plainlang.engine.mat import Mat, Section
from plainlang.engine.state import Exchange, MatchStep, State
from plainlang.logic.questions import Ultimate
from plainlang.logic.statements import Sentences, Signed, Statement

ROOMY_SENTENCES = 6
"""With more, a phone sets them in smaller type."""
SIDES = {
    "conditions": "Tap what you think follows IF. NOT negates it.",
    "results": "Tap what you think follows THEN. NOT negates it.",
}


@dataclass(frozen=True)
class Zone:
    section: Section
    help: str
    letters: tuple[Signed, ...]


@dataclass(frozen=True)
class Offer:
    """A sentence that can be picked for a question or a solution."""

    letter: str
    text: str
    tag: str = ""


@dataclass(frozen=True)
class Writing:
    """A solution, or a pass if it has no conditions."""

    seat: int
    name: str
    conditions: list[Signed]
    ok_move: str
    verdict: Verdict | None

    @property
    def case(self) -> list[Signed]:
        return sorted(self.verdict.case) if self.verdict else []


@dataclass
class Board:
    state: State
    seat: int | None
    names: wording.Names

    @property
    def sentences(self) -> Sentences:
        return self.state.sentences

    @cached_property
    def finished(self) -> bool:
        return self.state.finished

    @property
    def mine(self) -> bool:
        return self.seat in self.state.waiting

    @property
    def seen(self) -> int:
        return len(self.state.plays)

    @property
    def frame(self) -> str:
        """Keeps apart the ids of a replay's frames."""
        return f"-frame-{len(self.state.log)}"

    @property
    def prompt(self) -> str:
        return wording.prompt(self.state, self.seat, self.names)

    @property
    def news(self) -> str:
        return wording.narrate(self.state, self.names)

    @property
    def news_is_drawn(self) -> bool:
        """Whether the surface shows the news already, so that only a screen reader needs it."""
        action = self.state.log[-1].action if self.state.log else None
        if isinstance(action, Play | None):
            return True
        asked = isinstance(action, Ask | Ruling) or (
            isinstance(action, Guess) and not self.state.round
        )
        return asked and not self.state.pending

    @property
    def last_play(self) -> Play | None:
        return self.state.plays[-1] if self.state.plays else None

    @property
    def last_play_in_brief(self) -> str:
        return wording.word_play_briefly(self.last_play.move) if self.last_play else ""

    @cached_property
    def plays(self) -> list[str]:
        return [wording.word_play(play, self.sentences, self.names) for play in self.state.plays]

    @cached_property
    def result(self) -> Result:
        return Result(self.state, Reader(self.seat, self.names))

    # The mat

    @property
    def mat(self) -> Mat:
        """In a dispute, the mat on which the solutions are judged."""
        return self.state.dispute.mat if self.state.dispute else self.state.mat

    @property
    def earlier_play(self) -> int | None:
        call = self.state.dispute.call if self.state.dispute else None
        return call.play if isinstance(call, Challenge) else None

    @property
    def latest(self) -> tuple[str, ...]:
        """The letters of the play that made the mat on show."""
        number = self.earlier_play or self.seen
        return self.state.plays[number - 1].move.letters if number else ()

    @property
    def zones(self) -> list[Zone]:
        mat = self.mat
        sections = [
            (Section.REQUIRED, "a solution must use these", mat.required),
            (Section.PERMITTED, "a solution may use these", mat.permitted),
            (Section.FORBIDDEN, "no solution may use these", mat.forbidden),
        ]
        return [
            Zone(Section.GOAL, "a solution must lead to these", mat.goals),
            *(Zone(each, words, tuple(map(Signed, held))) for each, words, held in sections),
        ]

    @property
    def is_crowded(self) -> bool:
        return len(self.sentences) > ROOMY_SENTENCES

    @property
    def has_mat(self) -> bool:
        """Until a goal can be set there are only the sentences."""
        return not self.state.solitaire and self.step is not MatchStep.OPENING

    # Questions and answers

    def _heard(self, number: int, exchange: Exchange) -> answers.Heard:
        asked, match, reading = exchange.asked, self.state.match, ""
        # Any sooner, it would tell the table that the guess is a bracket or so from the norm.
        missed = self.finished and exchange.reply is not Ultimate.CONGRATULATIONS
        if missed and match and match.other_readings and isinstance(asked, Guess):
            reading = reading_guessed(match, asked.candidate)
        return answers.Heard(number, self.names[asked.seat], exchange, reading)

    @property
    def readings_guessed(self) -> set[str]:
        return {each.reading for each in self.heard if each.reading}

    @property
    def fair_readings(self) -> list[str]:
        """Whose guesses the words could bear, once for each player and reading. Yours are first."""
        found = {(each.exchange.asked.seat, each.reading): each for each in self.heard}
        return [
            f"{'Your' if seat == self.seat else f'{heard.name}’s'} guess (no. {heard.number}) is "
            f"not the norm, but the words could bear it. It is {reading}."
            for (seat, reading), heard in sorted(
                found.items(), key=lambda item: (item[0][0] != self.seat, item[1].number)
            )
            if reading
        ]

    @cached_property
    def heard(self) -> list[answers.Heard]:
        """The newest first."""
        return [self._heard(*each) for each in enumerate(self.state.exchanges, 1)][::-1]

    @property
    def newest(self) -> list[answers.Heard]:
        """The last answer. Your own stays above it until you act again, since a computer's next
        question leaves no time to read it."""
        own = (event.action for event in self.state.log[::-1] if event.action.seat == self.seat)
        if not isinstance(next(own, None), Ask | Guess):
            return self.heard[:1]
        yours = [each for each in self.heard if each.exchange.asked.seat == self.seat][:1]
        return yours + [each for each in self.heard[:1] if each not in yours]

    @property
    def just_heard(self) -> list[answers.Heard]:
        """What a replay shows beside the mat: this turn's answer, or this round's."""
        if self.state.round:
            return [each for each in self.heard if each.exchange.round == self.state.round]
        return self.heard[:1] if self.state.asked or not self.state.plays else []

    @property
    def opener(self) -> str:
        """Who sets the first goal, with the verb."""
        first = self.state.active[0]
        return "you set" if first == self.seat else f"{self.names[first]} sets"

    @property
    def pending(self) -> answers.Heard | None:
        pending = self.state.pending
        return self._heard(len(self.state.exchanges) + 1, pending) if pending else None

    @property
    def finders(self) -> str:
        return Reader(self.seat, self.names).who(*self.state.finders)

    # The referee's seat

    @property
    def norm_to_referee(self) -> Statement | None:
        match = self.state.match
        return match.norm if match and self.seat == REFEREE and not self.finished else None

    @property
    def last_ruling(self) -> Verdict | None:
        """How the referee did on the question that the table heard last."""
        if self.seat != REFEREE or self.state.pending or not self.state.exchanges:
            return None
        return self.state.exchanges[-1].verdict

    @property
    def ultimates(self) -> list[Choice]:
        return [Choice(each.name, each, words) for each, words in answers.MEANINGS.items()]

    # What this seat has sent, which numbers its forms

    def _sent(self, kind: type[Ask | Guess]) -> int:
        actions = (event.action for event in self.state.log)
        return sum(isinstance(action, kind) and action.seat == self.seat for action in actions)

    @cached_property
    def questions_sent(self) -> int:
        return self._sent(Ask)

    @cached_property
    def guesses_sent(self) -> int:
        return self._sent(Guess)

    @property
    def spent(self) -> list[str]:
        """The ids of the forms that sent the last question and the last guess."""
        sent = {"question": self.questions_sent, "guess": self.guesses_sent}
        return [f"{name}-{count - 1}" for name, count in sent.items() if count]

    # What this seat may do

    @cached_property
    def step(self) -> MatchStep:
        return self.state.step

    @cached_property
    def play_options(self) -> PlayOptions | None:
        may = self.state.may_play(self.seat)
        return choices.play_options(self.mat, self.sentences) if may else None

    @property
    def may_ask(self) -> bool:
        return self.state.may_ask(self.seat)

    @property
    def may_guess(self) -> bool:
        return self.state.may_guess(self.seat)

    @property
    def may_force_out(self) -> bool:
        return self.state.may_force_out(self.seat)

    @cached_property
    def calls(self) -> dict[str, str]:
        """By id, the buttons that bring out a form. The most useful is first."""
        asking = self.may_ask and self.step in (MatchStep.OPENING, MatchStep.MOVING)
        offered = (
            ("ask", "Ask a question…", asking),
            ("guess", "Guess the norm…", asking),
            ("challenge", "Challenge…", self.challenges),
            ("force-out", "Force-out…", self.may_force_out),
        )
        return {name: words for name, words, may in offered if may}

    @cached_property
    def main_calls(self) -> list[str]:
        """Those that are not under More: the first, and any without which play cannot go on."""
        if self.state.solitaire:
            return list(self.calls)
        if self.may_force_out and not self.play_options:
            return [name for name in self.calls if name in ("challenge", "force-out")]
        return list(self.calls)[:1]

    @property
    def force_out(self) -> Choice:
        stakes = (
            f"Everyone must write {choices.WITHIN_ONE}. One that holds scores 8. "
            "Without one you score 0, and any other player 6."
        )
        return Choice("force-out", wording.FORCE_OUT, stakes)

    @property
    def question_sides(self) -> list[tuple[str, str]]:
        return list(SIDES.items())

    @property
    def all_sentences(self) -> list[Offer]:
        return [Offer(*each) for each in self.sentences.items()]

    @cached_property
    def challenges(self) -> list[Choice]:
        return choices.challenges(self.state, self.seat, self.names)

    @property
    def sides(self) -> list[Choice]:
        dispute = self.state.dispute
        joining = self.step is MatchStep.JOINING and self.mine
        return choices.sides(dispute, self.names) if dispute and joining else []

    @property
    def may_give_up(self) -> bool:
        return self.state.may_give_up(self.seat)

    @cached_property
    def giving_up(self) -> str:
        return wording.listed(self.state.giving_up, self.names) if self.state.giving_up else ""

    @cached_property
    def stallable(self) -> str:
        seats = self.state.stallable(self.seat)
        return wording.listed(seats, self.names) if seats else ""

    @cached_property
    def stalled(self) -> str:
        return wording.listed(self.state.stalled, self.names) if self.state.stalled else ""

    @cached_property
    def removable(self) -> list[tuple[int, str]]:
        return [(seat, self.names[seat]) for seat in sorted(self.state.removable(self.seat))]

    # The dispute

    @property
    def call(self) -> str:
        return wording.word_call(self.state.dispute.call, self.names) if self.state.dispute else ""

    @property
    def task(self) -> str:
        return choices.task(self.state.dispute) if self.state.dispute else ""

    @property
    def joined(self) -> str:
        sides = self.state.dispute.sides if self.state.dispute else {}
        return " ".join(
            f"{side.title()}'s side: "
            f"{wording.listed((seat for seat in sides if sides[seat] is side), self.names)}."
            for side in sorted(set(sides.values()))
        )

    @property
    def usable(self) -> list[Offer]:
        """The sentences from which a solution can be made."""
        mat = self.mat
        groups = {"required": mat.required, "permitted": mat.permitted, "unplayed": mat.unmoved}
        return [
            Offer(letter, self.sentences[letter], tag)
            for tag, letters in groups.items()
            for letter in letters
        ]

    @property
    def ok_options(self) -> PlayOptions | None:
        mat = self.state.dispute.ok_mat if self.state.dispute else None
        return choices.play_options(mat, self.sentences) if mat else None

    @property
    def ok_help(self) -> str:
        mover = self.state.plays[(self.earlier_play or self.seen) - 1].seat
        return f"What {self.names[mover]} could have played instead: {choices.OK_MOVE}."

    @property
    def solutions_wait(self) -> bool:
        return self.step in (MatchStep.GUESSING, MatchStep.ASKING)

    @property
    def writings(self) -> list[Writing]:
        """Those that this view shows."""
        dispute = self.state.dispute
        if dispute is None:
            return []
        return [
            self._writing(written, dispute.verdicts.get(seat))
            for seat, written in sorted(dispute.written.items())
            if not isinstance(written, Sealed)
        ]

    def _writing(self, written: Solve | Pass, verdict: Verdict | None) -> Writing:
        name = self.names[written.seat]
        if isinstance(written, Pass):
            return Writing(written.seat, name, [], "", None)
        move = wording.word_move(written.ok_move, self.sentences) if written.ok_move else ""
        return Writing(written.seat, name, sorted(written.conditions), move, verdict)

    @property
    def my_guess(self) -> Statement | None:
        """This seat's own guess, while it waits for the others'."""
        event = self.state.guesses.get(self.seat) if self.seat else None
        return event.action.candidate if event and isinstance(event.action, Guess) else None

"""Questions and their answers, spelled out."""

from dataclasses import dataclass
from functools import lru_cache

from plainlang.engine.actions import Ask, Guess, Reply
from plainlang.engine.state import Exchange
from plainlang.logic.questions import Answer, Question, Ultimate
from plainlang.logic.statements import Signed, Statement

MEANINGS = {
    Ultimate.CONGRATULATIONS: "This is the norm.",
    Ultimate.MORE: "The guess says all that the norm says, and more besides.",
    Ultimate.LESS: "The norm says all that the guess says, and more besides.",
    Ultimate.MORE_AND_LESS: (
        "The guess both adds to the norm and leaves something out, "
        "or has its conditions and results in other places."
    ),
}
_REACHES = {
    True: "These conditions lead to these results.",
    False: "These conditions do not lead to all these results.",
    None: "The third part goes unanswered, since one listed is no condition or no result.",
}


@dataclass(frozen=True)
class Part:
    """One of a question's three parts: its answer in words, or until then the question."""

    name: str
    mark: str
    words: str
    letters: tuple[Signed, ...] = ()


def _listed(letters: tuple[Signed, ...]) -> str:
    return ", ".join(f"“{each}”" for each in letters)


def _side(name: str, letters: tuple[Signed, ...], some: bool, yes: bool | None) -> str:
    noun, these = name.removesuffix("s"), _listed(letters)
    if not some:
        wordings = (
            f"Are the {name} exactly {these}?",
            f"The {name} are exactly {these}.",
            f"The {name} are not exactly {these}.",
        )
    elif len(letters) == 1:
        wordings = (
            f"Is {these} a {noun}?",
            f"Yes, {these} is a {noun}.",
            f"No, {these} is not a {noun}.",
        )
    else:
        wordings = (
            f"Is each of {these} a {noun}?",
            f"Each of {these} is a {noun}.",
            f"At least one of {these} is not a {noun}.",
        )
    return wordings[(None, True, False).index(yes)]


@lru_cache(maxsize=4096)
def spell_out(question: Question, answer: Answer | None) -> list[Part]:
    marks = str(answer).split() if answer else "???"
    left, right = (answer.conditions, answer.results) if answer else (None, None)
    sides = (
        ("conditions", marks[0], question.conditions, question.some_conditions, left),
        ("results", marks[1], question.results, question.some_results, right),
    )
    reaches = _REACHES[answer.reaches] if answer else "Do these conditions lead to these results?"
    return [
        *(
            Part(name, mark, _side(name, letters, some, yes), letters)
            for name, mark, letters, some, yes in sides
        ),
        Part("reaches", marks[2], reaches),
    ]


def in_brief(asked: Ask | Guess, reply: Reply) -> str:
    if isinstance(reply, Ultimate):
        return f"{reply}. {MEANINGS[reply]}"
    assert isinstance(asked, Ask)
    return f"{reply}. {' '.join(part.words for part in spell_out(asked.question, reply))}"


@dataclass(frozen=True)
class Heard:
    """An exchange, numbered as the table heard it."""

    number: int
    name: str
    exchange: Exchange
    reading: str = ""
    """The other reading that a wrong guess found. Empty until the match is over."""

    @property
    def key(self) -> str:
        return f"guess-{self.number}"

    @property
    def reply(self) -> Reply | None:
        return self.exchange.reply

    @property
    def question(self) -> Question | None:
        asked = self.exchange.asked
        return asked.question if isinstance(asked, Ask) else None

    @property
    def candidate(self) -> Statement | None:
        asked = self.exchange.asked
        return asked.candidate if isinstance(asked, Guess) else None

    @property
    def parts(self) -> list[Part]:
        answer = self.reply if isinstance(self.reply, Answer) else None
        return spell_out(self.question, answer) if self.question else []

    @property
    def meaning(self) -> str:
        return MEANINGS[self.reply] if isinstance(self.reply, Ultimate) else ""

    @property
    def gist(self) -> str:
        """The answer in words, without a part that went unanswered."""
        return self.meaning or " ".join(part.words for part in self.parts if part.mark in "YN")

    @property
    def corrected(self) -> bool:
        verdict = self.exchange.verdict
        return verdict is not None and not verdict.sustained

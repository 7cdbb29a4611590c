"""A task in which one question must show which of some suspects is the norm."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.http import QueryDict

from games.engine.refusals import Malformed
from games.play.puzzles import Judgement
from plainlang.engine.solutions import listed
from plainlang.logic.questions import Answer, Question, answer
from plainlang.logic.statements import Signed, Statement
from plainlang.plugin.path.cases import subsets
from plainlang.plugin.path.exercises import Exercise, Told, as_answer

_HEARD = {
    True: "it leads there",
    False: "it does not lead there",
    None: "you named something that is not a condition",
}


@dataclass(frozen=True, kw_only=True)
class AskAQuestion(Exercise):
    template = "plainlang/path/question.html"
    button = "Ask"
    suspects: Sequence[Statement]
    result: Signed

    @property
    def letters(self) -> list[str]:
        return [letter for letter in self.sign.sentences if letter != self.result.letter]

    def replies(self, asked: Sequence[str]) -> list[Answer]:
        question = Question(tuple(map(Signed, asked)), (self.result,), True, True)
        return [answer(suspect, question) for suspect in self.suspects]

    def settles(self, asked: Sequence[str]) -> bool:
        return len(set(self.replies(asked))) == len(self.suspects)

    def judge(self, data: QueryDict) -> Judgement:
        asked = sorted(set(data.getlist("conditions")))
        if not asked or not set(asked) <= set(self.letters):
            raise Malformed("Tap at least one sentence to ask about.")
        these = f"are {listed(asked)} conditions" if asked[1:] else f"is {asked[0]} a condition"
        lines = [f"You ask: {these}? Is {self.result} a result? Does the one lead to the other?"]
        for number, reply in enumerate(self.replies(asked), 1):
            lines.append(f"Suspect {number} answers {reply}: {_HEARD[reply.reaches]}.")
        right = self.settles(asked)
        lines.append(self.why if right else "Two answer alike, so you could not tell them apart.")
        return Judgement(right, as_answer(conditions=asked), Told(self.sign, lines=lines))

    def model(self) -> Mapping[str, Sequence[str]]:
        return {"conditions": next(x for x in subsets(self.letters) if x and self.settles(x))}

    def hints(self) -> Sequence[str]:
        asked = self.model()["conditions"]
        left_out = [letter for letter in self.letters if letter not in asked]
        return [
            f"One good question asks about {len(asked)} of the sentences.",
            *(f"It leaves out {letter}." for letter in left_out[:1]),
        ]

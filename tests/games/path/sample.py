"""A small track, and a player who walks it through the real views."""

import re

from games import registry
from games.play.choices import Option, Question, ask
from games.play.levels import Game, Level, Stage, Task, Track

TRACK = "validity"
RIGHT, WRONG, BLAMES_ANOTHER = 0, 1, 2
PROOF = "(1) P -> Q A\n(2) P A\n(3) Q 1,2 MPP"
IDEAS = ("and", "or", "not")


def tap(name, idea):
    options = [
        Option("Yes", "It is so.", right=True),
        Option("No", "It is <not> so."),
        Option("Perhaps", "That would be AND.", idea="and"),
    ]
    return ask(Question(f"Question {name}?", options), [idea], ["A nudge.", "Nearly the answer."])


def taps(idea):
    tasks = [tap(f"{idea} {number}", idea) for number in (1, 2, 3)]
    spares = [tap(f"{idea} spare", idea)]
    return Level(idea, f"On {idea.upper()}", f"Use {idea}.", tasks, "Now you know.", spares=spares)


class Sample(Track):
    slug, title, summary = TRACK, "VALIDITY", "From taps to a game."

    def __init__(self, ideas=IDEAS):
        self.order = ideas

    def stages(self, textbook):
        drill = registry.drills["exercise"].in_textbook(textbook)
        proof = Task(drill, {"sequent": "P -> Q, P |- Q", "proof": PROOF}, ["not"], ["Assume."])
        later = [
            Level("proof", f"A proof in {textbook}", "Prove it.", [proof], more="exercise"),
            Level(
                "game", "A game", "Win.", game=Game(["Do not flub."], ["Challenge."], {"game": 3})
            ),
        ]
        return [Stage("Words", [taps(idea) for idea in self.order]), Stage("Play", later)]

    def ideas(self, textbook):
        return {idea: idea.upper() for idea in self.order}


def answer(visitor, level, number, option=RIGHT, **data):
    return visitor.post("path_answer", TRACK, level, number, option=option, **data)


def finish(visitor, *levels):
    for level in levels:
        for number in (1, 2, 3):
            assert "Continue" in answer(visitor, level, number).text


def prove(visitor, proof=PROOF):
    return visitor.post("path_answer", TRACK, "proof", 1, proof=proof)


def onward(visitor):
    """The level, and perhaps the task, to which "carry on" leads."""
    return re.fullmatch(f"/path/{TRACK}/(.*?)/?", visitor.get("path_next", TRACK).url)[1]


def stars(person):
    return dict(person.climbs.values_list("level", "stars"))

"""One short match on an everyday rule. It is not in the library, so it spoils nothing."""

from games.models import Room
from games.play.tutorials import Lesson, LessonStep, Tutorial
from plainlang.display.answers import in_brief
from plainlang.display.wording import word_move
from plainlang.engine import play
from plainlang.engine.actions import (
    Action,
    Ask,
    Challenge,
    EndMatch,
    ForceOut,
    GiveUp,
    Guess,
    Leave,
    Play,
    Solve,
)
from plainlang.engine.lines import read_action
from plainlang.engine.state import State
from plainlang.logic.questions import Ultimate
from plainlang.models import Setup

KEY = "tutorial:deep-end"
MATCH = """\
Title: The deep end
Difficulty: beginner
Citation: An everyday rule
Note: A sign might say “with a lifeguard on duty and if you can swim or have an adult with you”.
  Would an adult do when there is no lifeguard? The prose leaves it open. The norm does not.

a. a lifeguard is on duty
b. you can swim
c. an adult is with you
d. you may use the deep end

Norm: IF a AND (b OR c), THEN d.
"""

THE_DEEP_END = Lesson(
    "Find the rule",
    names=("Ben", None),
    steps=(
        LessonStep(
            read_action("1 goal d"),
            says=(
                "A swimming pool has a rule about its deep end. You can see its four sentences, "
                "but not the IFs, ANDs and ORs that join them. Your job is to work those out.",
                "Ben goes first. He picks a sentence that he thinks comes after THEN.",
            ),
        ),
        LessonStep(
            read_action("2 ask .c > .a"),
            says=(
                "Ben made `d` the goal. What follows IF is a condition, and what follows THEN is "
                "a result. You may ask one question each turn. Try this: is `c` a condition, is "
                "`a` a result, and does the one lead to the other?",
            ),
            task="Tap “Ask a question…” and `c`. Tap “2. Results” and `a`. Then ask it.",
            points_at="#ask > summary, label:has(#ask-conditions-c, #side-results, #ask-results-a)",
        ),
        LessonStep(
            read_action("2 forbid c"),
            says=(
                "The answer is `Y N -`, a mark for each part. Yes, `c` is a condition. No, `a` is "
                "not a result. So the third part does not arise, and gets a dash.",
                "Now play a sentence. A solution is a set of conditions that leads to the goal. "
                "Keep one possible, but needing two unplayed sentences or more. A swimmer surely "
                "needs no adult, so forbidding `c` should leave `a` and `b`.",
            ),
            task="Under Unplayed, tap `c`. Then tap “Forbid” and “Confirm”.",
            points_at="label:has([name=letter][value=c], [name=place][value=forbidden])",
        ),
        LessonStep(
            read_action("1 ask .ac > .d"),
            says=(
                "No solution may use `c` now. To leave none possible would be a flub, and so would "
                "bringing one within one sentence of being reached. Ben could challenge either.",
                "Everyone hears every answer, so listen to his question.",
            ),
        ),
        LessonStep(read_action("1 require a")),
        LessonStep(
            read_action("2 force-out"),
            says=(
                "Ben heard `Y Y Y`: `a` and `c` are conditions, `d` is a result, and together "
                "they lead to it. Then he required `a`.",
                "Only `b` is left, and the last sentence is never played. You must challenge or "
                "declare force-out. A solution looks to be within one, but Ben had no better "
                "play, so it was no flub.",
            ),
            task="Tap “Force-out…”, and then “Declare force-out”.",
            points_at="#force-out > summary",
        ),
        LessonStep(
            read_action("2 solution ab"),
            says=(
                "Now everyone writes a solution. It must use what is required and nothing "
                "forbidden, and may add one unplayed sentence.",
            ),
            task="Tap `a` and `b`, and then “Hand in”.",
            points_at="label:has(#solve-conditions-a, #solve-conditions-b)",
        ),
        LessonStep(read_action("1 solution ab")),
        LessonStep(read_action("1 guess IF a AND c, THEN d")),
        LessonStep(
            read_action("2 guess IF a AND (b OR c) THEN d"),
            says=(
                "Last, guess the whole rule, or norm, for 25 points. You heard that `a` with `c` "
                "leads to `d`, and you have just said that `a` with `b` does too. So it takes `a`, "
                "and either of the others.",
            ),
            task="Tap the keys, or “Build”, to make `IF a AND (b OR c) THEN d`. Then send it.",
            points_at="#guess-composer .composer-keys",
        ),
    ),
    moral=(
        "You found the norm. Ben's guess left out the swimmers, so he was told LESS.",
        "See its diagram below. Conditions in a line are joined by AND, and those on branches "
        "by OR. Any path through them leads to the result.",
    ),
)


class PlainLanguageTutorial(Tutorial):
    lessons = (THE_DEEP_END,)

    def set_up(self, room: Room, textbook: str) -> None:
        Setup.objects.create(room=room, dealt=KEY, text=MATCH)

    def objection(self, state: State, scripted: Action, action: Action) -> str:
        event = play.decide(state, action)
        match scripted, action:
            case _ if action == scripted:
                return ""
            case Solve(), Solve() if event.verdict:
                return "" if event.verdict.sustained else f"Not yet. {event.verdict.reason}"
            case Guess(), Guess() as guess if event.reply is not None:
                found = event.reply is Ultimate.CONGRATULATIONS
                return "" if found else f"The referee would say {in_brief(guess, event.reply)}"
            case Solve() | Guess(), _:
                return "You know enough to score here, so do not give up."
            case Ask(question=wanted), Ask(question=asked):
                return f"That asks {asked}, and this step needs {wanted}, with “Among” both times."
            case _, GiveUp() | Leave() | EndMatch():
                return "It is too soon to stop."
            case _, Challenge():
                return "Nobody has flubbed, so that challenge would lose."
            case Ask(), Guess():
                return "It is too soon to guess the norm. Ask about its sentences first."
            case Ask(), _:
                return "Ask first: an answer is free, and makes your play safer."
            case Play(), Play(move=move):
                return f"That would have {word_move(move, state.sentences)}. Try it in a real game."
            case Play(), ForceOut():
                return "No solution is within one yet, so a force-out would fail."
        return "This step needs something else."

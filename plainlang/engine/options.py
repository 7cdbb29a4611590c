"""The two named ways to play, as the options that `play.start` takes."""

from typing import TypedDict


class Options(TypedDict):
    opening_questions: int
    staked_challenges: bool


ALLENS_GAME: Options = {"opening_questions": 0, "staked_challenges": False}
FAIR_PLAY: Options = {"opening_questions": 4, "staked_challenges": True}

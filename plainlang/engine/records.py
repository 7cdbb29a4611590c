"""Whole matches as files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from games.engine.records import Format, states_after
from games.engine.refusals import Malformed
from plainlang.engine import play
from plainlang.engine.actions import Action, Sealed
from plainlang.engine.lines import read_action, write_action
from plainlang.engine.matches import Match
from plainlang.engine.matchfile import read_match, tidy, write_match
from plainlang.engine.state import State

MAX_RECORD = 1_200_000
"""Characters in a record."""
MAX_ACTIONS = 5_000

_FORMAT: Format[Action] = Format(
    "PLAIN LANGUAGE",
    version=1,
    max_characters=MAX_RECORD,
    max_actions=MAX_ACTIONS,
    max_players=play.MAX_PLAYERS,
    switches=["refereed", "staked challenges"],
    numbers={"stall": play.check_stall, "opening questions": play.check_opening},
    read_action=read_action,
)
_MATCH = re.compile(r"match\s*:", re.IGNORECASE)


@dataclass(frozen=True)
class Record:
    match: Match
    players: tuple[str, ...]
    """Their names, from seat 1."""
    actions: tuple[Action, ...]
    refereed: bool = False
    stall_seconds: int | None = None
    lines: tuple[int, ...] = field(default=(), compare=False)
    """Where each action stood in the file that was read."""
    opening_questions: int = 0
    staked_challenges: bool = False


def write_record(view: State, names: Sequence[str]) -> str:
    """The match itself is written only once play is over, whoever's view this is."""
    lines = [
        _FORMAT.title,
        *(f"player {seat}: {tidy(name)}" for seat, name in zip(view.seats, names, strict=False)),
        *(["refereed: yes"] if view.refereed else []),
        *([f"stall: {view.stall_seconds}"] if view.stall_seconds else []),
        *([f"opening questions: {view.opening_questions}"] if view.opening_questions else []),
        *(["staked challenges: yes"] if view.staked_challenges else []),
        "",
        *(write_action(event.action) for event in view.log if not isinstance(event.action, Sealed)),
    ]
    text = "\n".join(lines) + "\n"
    return f"{text}\nmatch:\n{write_match(view.match)}" if view.finished and view.match else text


def read_record(text: str) -> Record:
    """Read a file. Whether its actions are legal is for `play_through` to say."""
    raw = _FORMAT.split(text)
    above = list(takewhile(lambda line: not _MATCH.fullmatch(line), map(tidy, raw)))
    found = _FORMAT.read(above)
    if len(above) == len(raw):
        raise Malformed(
            'This record has no "match:" line with the match below it. A record that is saved '
            "during play leaves out the norm: save it again once the match is over."
        )
    # Blank lines stand in for those above, so that a fault names its line in this file.
    skipped = len(above) + 1
    match = read_match("\n" * skipped + "\n".join(raw[skipped:]))
    if not found.players:
        raise Malformed('The header needs a line for each player, such as "player 1: Ana".')
    refereed = found.says_yes("refereed")
    stall = int(found.options["stall"]) if "stall" in found.options else None
    return Record(
        match,
        found.players,
        found.actions,
        refereed,
        stall,
        found.lines,
        opening_questions=int(found.options.get("opening questions", 0)),
        staked_challenges=found.says_yes("staked challenges"),
    )


def play_through(record: Record) -> Iterator[State]:
    opening = play.start(
        record.match,
        len(record.players),
        refereed=record.refereed,
        stall_seconds=record.stall_seconds,
        opening_questions=record.opening_questions,
        staked_challenges=record.staked_challenges,
    )
    return states_after(play, opening, record.actions, record.lines)

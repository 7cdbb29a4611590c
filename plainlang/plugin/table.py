"""PLAIN LANGUAGE as rooms see it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache

from django.http import QueryDict

from games.engine.computer import Remark
from games.engine.refusals import Refusal
from games.engine.table import Departure
from games.models import Room
from games.play.table_game import History, TableGame
from plainlang import access, models
from plainlang.actions import dealing
from plainlang.actions.notepad import drafted_solution
from plainlang.display.board import Board
from plainlang.display.remarks import ShownRemark
from plainlang.display.wording import narrate, word_options
from plainlang.engine import play, records
from plainlang.engine.actions import Action, EndMatch, Event, Leave, Pass, Play
from plainlang.engine.matchfile import read_match
from plainlang.engine.options import FAIR_PLAY
from plainlang.engine.state import MatchStep, State
from plainlang.forms.board import read_board_form
from plainlang.forms.setup import SetupForm
from plainlang.plugin.class_hours import PlainLanguageHours
from plainlang.plugin.homework import PlainLanguageHomework
from plainlang.plugin.tutorial import PlainLanguageTutorial
from plainlang.search.flub_warnings import flub_warning
from plainlang.search.player import choose
from plainlang.search.review import review

# Every fold begins by reading the room's copy of its match.
_match = lru_cache(maxsize=256)(read_match)


class PlainLanguage(TableGame[State, Action, Event]):
    slug = "plainlang"
    title = "PLAIN LANGUAGE"
    players = range(2, 7)
    has_solitaire = True
    has_referee = True
    host_ending = EndMatch()
    engine = play
    event_model = models.Event
    setup_form = SetupForm
    # A match that is new to the player still comes first.
    easy_options = {"allow_seen": True, **FAIR_PLAY}
    rematch_note = "You have seen this match now, so the next game takes another, at random."
    hours = PlainLanguageHours()
    homework = PlainLanguageHomework()
    tutorial = PlainLanguageTutorial()
    player = sparring_partner = staticmethod(choose)
    reviewer = staticmethod(review)
    coach = staticmethod(flub_warning)
    move_type = Play

    def setup(self, room: Room) -> models.Setup:
        return room.plainlang_setup

    def set_up(self, room: Room, like: Room | None = None, **options: object) -> None:
        super().set_up(room, like, **options)
        if like:
            models.Setup.objects.filter(room=room).update(match="")

    def describe(self, room: Room) -> list[str]:
        setup = self.setup(room)
        if room.unopened:
            title = "A new match"
        elif setup.text:
            title = _match(setup.text).title
        elif setup.match:
            entry = access.chosen(room)
            title = entry.title if entry else "A match that is no longer available"
        else:
            title = f"A random {setup.difficulty} match" if setup.difficulty else "A random match"
        stalling = [f"Stalling: {setup.get_stall_seconds_display()}"] if setup.stall_seconds else []
        ways = word_options(setup.opening_questions, staked=setup.staked_challenges)
        alone = not room.in_lobby and len(room.seated) == 1
        return [title, *([] if alone else ways), *stalling]

    def prepare(self, room: Room) -> None:
        dealing.deal(room)

    def why_not_play(self, room: Room, person_id: int) -> str:
        setup = self.setup(room)
        entry = access.chosen(room) if setup.match else None
        if entry is None or (
            setup.allow_seen and not (entry.accepted and entry.author_id == person_id)
        ):
            return ""
        if entry.key not in access.seen_by([person_id])[person_id]:
            return ""
        how = "wrote" if entry.author_id == person_id else "have seen"
        return f"You {how} “{entry.title}”, so the game cannot start with you as a player."

    def why_withheld(self, room: Room, person_id: int | None) -> str:
        return "" if room.in_lobby else access.why_withheld(person_id, room)

    def why_held_back(self, room: Room, person_id: int | None) -> str:
        return access.why_held_back(person_id, room)

    def subject(self, room: Room) -> str:
        return access.subject_of(self.setup(room).dealt)

    def opening(self, room: Room) -> State:
        setup = self.setup(room)
        return play.start(
            _match(setup.text),
            len(room.seated),
            refereed=room.referee is not None,
            stall_seconds=setup.stall_seconds,
            opening_questions=setup.opening_questions,
            staked_challenges=setup.staked_challenges,
        )

    def read_form(self, room: Room, seat: int, data: QueryDict) -> Action:
        return read_board_form(seat, data)

    def removal(self, seat: int) -> Action:
        return Leave(seat, Departure.REMOVED)

    def forfeit(self, state: State, seat: int) -> Action:
        may_pass = state.step in (MatchStep.OPENING, MatchStep.SOLVING)
        return Pass(seat) if may_pass else Leave(seat, Departure.TIMEOUT)

    def departed(self, state: State) -> frozenset[int]:
        return frozenset(state.gone)

    def time_limit(self, room: Room, state: State) -> timedelta | None:
        if state.stalled and state.stall_seconds:
            return timedelta(seconds=state.stall_seconds)
        return super().time_limit(room, state)

    def overdue(self, room: Room, state: State) -> Event:
        action = state.silence()
        solving = state.step is MatchStep.SOLVING and isinstance(action, Pass)
        if solving and (draft := drafted_solution(room, action.seat)):
            with suppress(Refusal):
                return play.decide(state, draft)
        return play.decide(state, action)

    def board(self, view: State, seat: int | None, names: Sequence[str]) -> Board:
        return Board(view, seat, dict(enumerate(names, 1)))

    def narrate(self, view: State, names: Sequence[str]) -> str:
        return narrate(view, dict(enumerate(names, 1)))

    def show_remark(self, remark: Remark, history: History[State]) -> ShownRemark:
        state = history.states[remark.event - 1]
        assert state.match
        return ShownRemark(remark, state, state.match.norm)

    def write_record(self, view: State, names: Sequence[str]) -> str:
        return records.write_record(view, names)

    def read_record(self, text: str) -> History[State]:
        record = records.read_record(text)
        return History(record.players, list(records.play_through(record)))

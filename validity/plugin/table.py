"""VALIDITY as rooms see it."""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from django.http import QueryDict

from games.engine.computer import Remark
from games.engine.refusals import Refusal
from games.engine.table import Departure, Phase
from games.models import Room
from games.play.table_game import History, TableGame
from validity import models
from validity.display.board import Board
from validity.display.feedback import annotated
from validity.display.remarks import ShownRemark
from validity.display.rows import RowKind
from validity.display.wording import narrate, word_practise
from validity.engine import play, records
from validity.engine.actions import Action, Deal, Event, HandIn, Leave, Move
from validity.engine.state import State
from validity.forms import SetupForm, read_board_form, read_proof
from validity.logic.books import book_named
from validity.plugin.class_hours import ValidityHours
from validity.plugin.homework import ValidityHomework
from validity.plugin.tutorial import ValidityTutorial
from validity.search import deals
from validity.search.flub_warnings import flub_warning
from validity.search.player import choose, spar
from validity.search.premiss_deals import premiss_deal
from validity.search.review import review

_LABELLED: dict[str, frozenset[RowKind]] = {
    models.Setup.RowLabels.ALL: frozenset(RowKind),
    models.Setup.RowLabels.RULES: frozenset({RowKind.RULE}),
    models.Setup.RowLabels.NONE: frozenset(),
}


class Validity(TableGame[State, Action, Event]):
    slug = "validity"
    title = "VALIDITY"
    players = range(2, 7)
    engine = play
    event_model = models.Event
    setup_form = SetupForm
    easy_options = {"game": 1, "deal": models.Setup.Deal.PREMISSES}
    hours = ValidityHours()
    homework = ValidityHomework()
    tutorial = ValidityTutorial()
    reviewer = staticmethod(review)
    player = staticmethod(choose)
    sparring_partner = staticmethod(spar)
    coach = staticmethod(flub_warning)
    move_type = Move

    def setup(self, room: Room) -> models.Setup:
        return room.validity_setup

    def textbook_options(self, textbook: str) -> Mapping[str, object]:
        return {"textbook": book_named(textbook).slug}

    def describe(self, room: Room) -> list[str]:
        setup = self.setup(room)
        return [
            setup.game_name,
            setup.book.title,
            f"Deal: {setup.get_deal_display().lower()}",
            *word_practise(setup.named_rules, setup.book),
            "Steps are checked as they are written" if setup.check_steps else "No help with steps",
            *(["No padding"] if setup.system.no_padding else []),
            *(["Loose discharge"] if setup.system.loose and not setup.book.loose else []),
            *setup.unusual_labels,
        ]

    def opening(self, room: Room) -> State:
        setup = self.setup(room)
        return play.start(
            setup.game,
            len(room.seated),
            setup.loose,
            no_padding=setup.system.no_padding,
            rulings=room.rulings,
            book=setup.book,
        )

    def read_form(self, room: Room, seat: int, data: QueryDict) -> Action:
        action = read_board_form(seat, data)
        if isinstance(action, HandIn):
            return HandIn(seat, self._as_shown(room, read_proof(data)))
        return action

    def _as_shown(self, room: Room, proof: str) -> str:
        """With steps checked, the first column is the server's to fill, however a proof arrives."""
        setup = self.setup(room)
        return annotated(proof, setup.system, setup.book) if setup.check_steps else proof

    def removal(self, seat: int) -> Action:
        return Leave(seat, Departure.REMOVED)

    def forfeit(self, state: State, seat: int) -> Action:
        return state.silence(seat)

    def departed(self, state: State) -> frozenset[int]:
        leave = state.ending and state.ending.leave
        return frozenset({*state.left, *([leave.seat] if leave else [])})

    def overdue(self, room: Room, state: State) -> Event:
        if state.phase is Phase.DEALING:
            return play.decide(state, self._deal(self.setup(room), first=not state.log))
        seat = min(state.waiting)
        draft = models.Draft.objects.filter(seat__room=room, seat__number=seat).first()
        proof = self._as_shown(room, draft.text) if draft else ""
        try:
            return play.decide(state, state.silence(seat, proof))
        except Refusal:
            # The draft is past a limit, and the table cannot wait for a shorter one.
            return play.decide(state, state.silence(seat))

    def _deal(self, setup: models.Setup, first: bool) -> Deal:
        if setup.deal == setup.Deal.PREMISSES:
            return premiss_deal(setup.game, setup.named_rules, SystemRandom())
        if setup.deal == setup.Deal.PICKED and first:
            return Deal(deals.picked_deal(setup.game, setup.squares, setup.book))
        draw = deals.raw_deal if setup.deal == setup.Deal.RAW else deals.screened_deal
        return Deal(draw(setup.game, SystemRandom()))

    def board(self, view: State, seat: int | None, names: Sequence[str]) -> Board:
        return Board(view, seat, dict(enumerate(names, 1)))

    def board_at(self, room: Room, view: State, seat: int | None) -> Board:
        board = self.board(view, seat, room.names)
        board.labelled = _LABELLED[self.setup(room).row_labels]
        return board

    def narrate(self, view: State, names: Sequence[str]) -> str:
        return narrate(view, dict(enumerate(names, 1)))

    def show_remark(self, remark: Remark, history: History[State]) -> ShownRemark:
        return ShownRemark(remark, history.states[remark.event - 1])

    def write_record(self, view: State, names: Sequence[str]) -> str:
        return records.write_record(
            view.game,
            names,
            view.loose,
            view.log,
            no_padding=view.no_padding,
            rulings=view.rulings,
            book=view.book,
        )

    def read_record(self, text: str) -> History[State]:
        record = records.read_record(text)
        return History(record.players, list(records.play_through(record)))

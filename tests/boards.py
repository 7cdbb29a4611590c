"""A table game's surface, drawn without a stored room."""

from types import SimpleNamespace

from games.live import jinja


def drawn(game, board):
    room = SimpleNamespace(code="AAAAAA", finished=False)
    seat = board.seat and SimpleNamespace(number=board.seat, referees=False)
    unused = dict.fromkeys(("act", "coach", "departed", "hosting", "stopped", "watching", "where"))
    values = {"game": game, "room": room, "seat": seat, "options": [], "board": board, **unused}
    return jinja.render(f"{game.slug}/board", **values)

"""A game of VALIDITY on the set of the manual's first sample game."""

from games.registry import plugin_of
from tests.tables import fresh, lobby

SQUARES = "- - - & & v v v -> -> <-> <-> x x y w w w w i i i e e"
OPTIONS = {"game": 2, "deal": "picked", "squares": SQUARES, "check_steps": "on"}
REDUCTIO = "1 (1) x & -x A\n(2) -(x & -x) 1,1 RAA"
SELF_IMPLICATION = "1 (1) x A\n(2) x -> x 1,1 CP"


def started(host, *guests, **options):
    room = lobby(host, *guests)
    response = host.post("start_room", room.code, **{**OPTIONS, **options})
    assert response.status_code == 200, response.text
    return fresh(room)


def move(player, room, square, place, **data):
    seen = len(plugin_of(room).fold(fresh(room)).moves)
    return player.act(room, "move", **{"square": square, "place": place, "seen": seen, **data})


def completed(ana, ben, chi, **options):
    """Ben has just completed a basis."""
    room = started(ana, ben, chi, **options)
    move(ana, room, "-", "necessary")
    move(ben, room, "i", "necessary 1 right")
    return fresh(room)


def all_writing(ana, ben, chi, **options):
    room = started(ana, ben, chi, **options)
    move(ana, room, "i", "necessary")
    ben.act(room, "claim stuck", seen=1)
    chi.act(room, "agree")
    ana.act(room, "agree")
    return fresh(room)

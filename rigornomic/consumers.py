from typing import Any

from games.access import Visitor
from games.sockets.consumers import SignalConsumer
from rigornomic import access
from rigornomic.actions import game_transaction
from rigornomic.models.games import Game


class GameConsumer(SignalConsumer):
    def groups_for(self, visitor: Visitor, **route: Any) -> list[str]:
        game = Game.objects.filter(code=route["code"]).first()
        return (
            [game_transaction.group_of(game.pk)] if game and access.may_read(visitor, game) else []
        )

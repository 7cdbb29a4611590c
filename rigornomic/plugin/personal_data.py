from typing import Any

from django.db.models import F

from games.models import Person
from rigornomic.models.tokens import Token


def personal_data(person: Person) -> list[dict[str, Any]]:
    """What they did and wrote in each game, and how they asked to be told of it."""
    return [
        {
            "game": player.game.name,
            "accepted_rules_at": player.accepted_at,
            "citizen": player.game.citizens.filter(player=player)
            .values("name", "participation")
            .first(),
            "actions": list(player.entries.values("number", "at", "event", "producer", "effect")),
            "proposals": list(
                player.game.proposals.filter(
                    pk__in=player.entries.filter(event="proposal.created").values("target_id")
                ).values("number", "title", "reasoning")
            ),
            "cases": list(
                player.game.cases.filter(
                    pk__in=player.entries.filter(event="case.filed").values("target_id")
                ).values("number", "claim", "reasoning")
            ),
            "comments": list(player.comments.values("at", "author", "text", "hidden_by")),
            "threads": list(
                player.game.threads.filter(first_post__player=player).values("number", "title")
            ),
            "threads_read": list(
                person.rigornomic_bookmarks.filter(thread__game=player.game).values(
                    "posts_read", number=F("thread__number")
                )
            ),
            "tokens": list(
                Token.objects.filter(citizen__player=player).values("name", "made_at", "used_at")
            ),
            "notices": list(player.notices.values("at", "text")),
            "preferences": person.rigornomic_preferences.filter(game=player.game)
            .values("address", "mailing", "chosen_zone", "browser_zone", "seen_at")
            .first(),
        }
        for player in person.rigornomic_players.select_related("game").order_by("pk")
    ]

"""Counting for throttles and quotas. `limits` has no store that both set-ups share between
processes, so its counts are kept in the database."""

import ipaddress
import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from limits import RateLimitItem
from limits.storage import Storage
from limits.strategies import FixedWindowRateLimiter

from games.db import compiled_queries
from games.models import Tally

_COUNT = f"""
    INSERT INTO {Tally._meta.db_table} AS tally ("key", "count", expires_at) VALUES (%s, %s, %s)
    ON CONFLICT ("key") DO UPDATE SET
    "count" = excluded."count" + CASE WHEN tally.expires_at > %s THEN tally."count" ELSE 0 END,
    expires_at = CASE WHEN tally.expires_at > %s THEN tally.expires_at ELSE excluded.expires_at END
"""
"""Adds to a count that is running, or else starts it afresh."""
_tallies = compiled_queries.by_text(lambda key: Tally.objects.filter(key=key))


def digest(text: str) -> str:
    return salted_hmac("games.tallies", text, algorithm="sha256").hexdigest()


def _counting(key: str, seconds: int, amount: int) -> compiled_queries.Write:
    now = timezone.now()
    times = map(
        connection.ops.adapt_datetimefield_value, (now + timedelta(seconds=seconds), now, now)
    )
    return compiled_queries.Write(_COUNT, [digest(key), amount, *times])


class DatabaseStorage(Storage):
    STORAGE_SCHEME = None

    @property
    def base_exceptions(self) -> type[Exception]:
        return DatabaseError

    def _running(self, key: str) -> QuerySet[Tally]:
        return Tally.objects.filter(key=digest(key), expires_at__gt=timezone.now())

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        compiled_queries.write(_counting(key, expiry, amount))
        return self.get(key)

    def get(self, key: str) -> int:
        tally = _tallies.first(digest(key))
        return tally.count if tally and tally.expires_at > timezone.now() else 0

    def get_expiry(self, key: str) -> float:
        expiry = self._running(key).values_list("expires_at", flat=True).first()
        return (expiry or timezone.now()).timestamp()

    def check(self) -> bool:
        return True

    def reset(self) -> int:
        return Tally.objects.all().delete()[0]

    def clear(self, key: str) -> None:
        self._running(key).delete()


_limiter = FixedWindowRateLimiter(DatabaseStorage())


@dataclass(frozen=True)
class Allowance:
    """What one browser, person or address may do of one thing."""

    rate: RateLimitItem
    thing: str
    holder: str

    def wait(self, cost: int = 1) -> int:
        """The seconds until there is room for this much, or 0."""
        if _limiter.test(self.rate, self.thing, self.holder, cost=cost):
            return 0
        window = _limiter.get_window_stats(self.rate, self.thing, self.holder)
        return max(1, math.ceil(window.reset_time - timezone.now().timestamp()))

    def use(self, cost: int = 1) -> None:
        _limiter.hit(self.rate, self.thing, self.holder, cost=cost)


def use_all(allowances: Iterable[Allowance], cost: int = 1) -> None:
    """As `use` for each, in one trip to the database."""
    keys = [(each.rate.key_for(each.thing, each.holder), each.rate) for each in allowances]
    compiled_queries.write(*(_counting(key, rate.get_expiry(), cost) for key, rate in keys))


def longest_wait(allowances: Iterable[Allowance]) -> int:
    return max((each.wait() for each in allowances), default=0)


def network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))

"""A session that has been damaged signs nobody in, and breaks nothing."""

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings

from tests.guards.test_sockets import opened
from tests.tables import lobby

pytestmark = pytest.mark.second_pass


def test_a_cookie_with_a_nul_is_a_strangers(transactional_db, ana):
    room = lobby(ana)
    cookie = ana.client.cookies[settings.SESSION_COOKIE_NAME]
    damaged = f'"{cookie.value}\\000"'
    cookie.set(cookie.key, damaged, damaged)

    async def watch():
        async with opened(ana, f"/rooms/{room.code}/socket/") as socket:
            assert socket

    async_to_sync(watch)()
    assert ana.get("room_options", room.code).status_code == 403

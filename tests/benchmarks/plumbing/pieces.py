"""For each piece, the patches that put the ordinary way of doing its job in its place."""

from contextlib import nullcontext
from functools import partial
from unittest.mock import patch

from channels.consumer import AsyncConsumer
from django.core.handlers.asgi import ASGIHandler

from config.asgi import application
from games.db import compiled_queries
from games.models import Room
from games.play import state_cache
from games.sockets.base_consumer import BaseConsumer
from games.views import common

_write = compiled_queries.write


def _save_each(*writes):
    for each in writes:
        each() if callable(each) else _write(each)


def _ask_django(query, *keys):
    return list(query._build(*keys))


WITHOUT = {
    "nothing": [],
    "handler": [patch.dict(application.application_mapping, http=ASGIHandler())],
    "reads": [patch.object(compiled_queries.Prepared, "__call__", _ask_django)],
    "writes": [
        patch.multiple(
            compiled_queries,
            inserting=lambda row: row.save,
            updating=lambda row, *names: partial(row.save, update_fields=names),
            write=_save_each,
        )
    ],
    "states": [patch.object(state_cache, "recall", lambda room: None)],
    "borrowing": [patch.object(Room, "borrow_from", lambda room, earlier: False)],
    "answer": [patch.object(common, "noting_pushes", lambda: nullcontext({}))],
    "dispatch": [patch.object(BaseConsumer, "dispatch", AsyncConsumer.dispatch)],
}

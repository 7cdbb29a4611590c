"""The plumbing that leans on what other packages do not promise to keep.

When an upgrade changes any of that code, this fails and names the piece. Read the new code beside
the piece, run the piece's tests, and only then note the new digest here.
"""

import ast
import re
import tomllib
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.server import ROOT


class Piece(NamedTuple):
    tests: str
    digest: str
    """Or several, where the lock holds a Mac at an older version."""
    leans_on: dict
    """For each module, the definitions that the piece calls, overrides or stands in for."""


PIECES = {
    "config/pages.py": Piece(
        "tests/deploy",
        "ef891d5f0d5a",
        {
            "django.core.handlers.asgi": "ASGIHandler get_script_prefix",
            "django.core.handlers.base": "BaseHandler.load_middleware BaseHandler.get_response",
        },
    ),
    "config/bodies.py": Piece(
        "tests/guards/test_quotas.py",
        "f2f6e10196f1",
        {
            "daphne.http_protocol": "WebRequest HTTPFactory",
            "twisted.web.http": "Request.__init__ Request.handleContentChunk "
            "Request.requestReceived",
        },
    ),
    "config/static_files.py": Piece(
        "tests/test_static_files.py",
        "20dce09d6ca9",
        {
            "whitenoise.middleware": "WhiteNoiseMiddleware.__call__ WhiteNoiseMiddleware.serve",
            "django.middleware.gzip": "GZipMiddleware",
        },
    ),
    "config/asgi.py": Piece("tests/faults", "e3855e2928d2", {"daphne.server": "Server.run"}),
    "games/management/commands/serve.py": Piece(
        "tests/deploy",
        "9e4324ac6737",
        {
            "daphne.server": "Server.__init__ Server.run Server.listen_success",
            "daphne.endpoints": "build_endpoint_description_strings",
        },
    ),
    "games/transport/backpressure.py": Piece(
        "tests/faults/test_laptop.py",
        "3fb0a0d8cdf3 7e915e1cef9e",
        {
            "daphne.server": "Server.create_application Server.handle_reply",
            "autobahn.twisted.websocket": "WebSocketAdapterProtocol._closeConnection",
            "autobahn.websocket.protocol": "WebSocketProtocol.dropConnection "
            "WebSocketProtocol.sendMessage",
            "twisted.internet.abstract": "_ConsumerMixin",
        },
    ),
    "games/sockets/base_consumer.py": Piece(
        "tests/guards/test_sockets.py",
        "3fde0216f819",
        {
            "channels.consumer": "AsyncConsumer get_handler_name",
            "channels.generic.websocket": "AsyncWebsocketConsumer",
        },
    ),
    "games/db/compiled_queries.py": Piece(
        "tests/games/db",
        "947565b803c6",
        {
            "django.db.models.query": "ModelIterable ValuesListIterable RelatedPopulator",
            "django.db.models.base": "ModelState Model.from_db",
            "django.db.models.sql.compiler": "SQLCompiler.setup_query "
            "SQLCompiler.get_converters SQLCompiler.apply_converters",
            "django.db.backends.utils": "CursorWrapper",
        },
    ),
    "games/sessions.py": Piece(
        "tests/games/test_sessions.py",
        "37d336f9a5e2",
        {"django.contrib.sessions.backends.db": "SessionStore"},
    ),
    "games/models/rooms.py": Piece(
        "tests/games/play/test_cost_of_a_move.py",
        "305c39f960d0",
        {"django.db.models.fields.mixins": "FieldCacheMixin"},
    ),
    "games/middleware/repeats.py": Piece(
        "tests/games/middleware",
        "5c8666cd3194",
        {
            "django.contrib.messages.storage.base": "BaseStorage",
            "django.contrib.messages.middleware": "MessageMiddleware",
        },
    ),
    "games/templatetags/classes.py": Piece(
        "tests/games/courses/test_namesakes.py",
        "7356f48e7aa9",
        {"django.template.context": "BaseContext RenderContext"},
    ),
    "games/engine/sat.py": Piece(
        "tests/games/engine/test_sat.py",
        "b4d00917b5c5",
        {"sympy.logic.algorithms.dpll2": "SATSolver", "sympy.assumptions.cnf": "EncodedCNF"},
    ),
}
PACKAGES = {module.split(".")[0] for piece in PIECES.values() for module in piece.leans_on}
INTERNAL = re.compile(
    r"^ *(from|import) (autobahn|daphne|sympy|twisted|whitenoise|channels\.consumer)\b"
    r"|_get_session_from_db|fields_cache|ModelState|\._messages\b|get_compiler|render_context|django\.core\.handlers",
    re.MULTILINE,
)


def definitions(module, names):
    """Read and not imported, since importing daphne would install its event loop."""
    file = distribution(module.split(".")[0]).locate_file(module.replace(".", "/") + ".py")
    source = Path(file).read_text("utf-8")
    tree, lines = ast.parse(source), source.splitlines()
    for name in names.split():
        node = tree
        for part in name.split("."):
            [node] = [each for each in node.body if getattr(each, "name", "") == part]
        yield from lines[node.lineno - 1 : node.end_lineno]


def digest_of(piece):
    lines = [line for each in piece.leans_on.items() for line in definitions(*each)]
    return sha256("\n".join(lines).encode()).hexdigest()[:12]


@pytest.mark.parametrize("path", PIECES)
def test_what_a_piece_leans_on_has_not_changed(path):
    piece = PIECES[path]
    assert (ROOT / path).exists()
    assert (ROOT / piece.tests).exists()
    assert digest_of(piece) in piece.digest.split(), (
        f"Check {path} against {piece.leans_on}, and run {piece.tests}"
    )


def test_no_other_module_reaches_for_these_internals():
    apps = ("config", "games", "plainlang", "rigornomic", "validity")
    paths = [path for app in apps for path in (ROOT / app).rglob("*.py")]
    reaching = [path for path in paths if INTERNAL.search(path.read_text("utf-8"))]
    assert {path.relative_to(ROOT).as_posix() for path in reaching} == set(PIECES)


def test_each_package_concerned_has_an_upper_bound():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert {
        re.match(r"[\w-]+", each)[0] for each in project["dependencies"] if "<" in each
    } >= PACKAGES

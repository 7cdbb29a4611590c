"""What `capped` runs: each limit from both sides, and each parser's worst cases."""

import os
from contextlib import suppress
from functools import partial

from games.engine.refusals import Refusal
from tests.guards import shapes
from tests.guards.lesser_limits import lesser_limits
from tests.guards.limits import page_limits, referee_limits

AT_LENGTH = bool(os.environ.get("FUZZ_EXAMPLES"))


def _read(parser, text):
    with suppress(Refusal):
        parser(text)


def trials():
    for limit in (*referee_limits(), *page_limits(), *lesser_limits()):
        yield f"{limit.name}: at the limit", limit.under
        yield f"{limit.name}: far over", limit.over
    for name, parser, text in shapes.worst_cases(AT_LENGTH):
        yield name, partial(_read, parser, text)

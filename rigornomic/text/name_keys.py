"""When two names or titles count as the same (ruling B4)."""

import re

from games.engine.normalising import normalised, one_line

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
# Printable by Python's measure, but they show nothing: fillers and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def key_of(name: str) -> str:
    """Two names are the same if their keys are: case, width and a phone's quotes do not count."""
    folded = normalised("NFKC", normalised("NFKC", name).casefold())
    return one_line(_BLANK.sub("", folded)).translate(_PLAIN)

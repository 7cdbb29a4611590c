"""Short codes that are read off a screen and typed on a phone."""

import re

from django.utils.crypto import get_random_string

from games.engine.normalising import normalised

# No vowels, so that no code is a word, and nothing that looks like 0 or 1.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"


def new_code(length: int = 6) -> str:
    return get_random_string(length, ALPHABET)


def read_code(typed: str) -> str:
    """A code in any case, with any spaces or dashes, or at the end of a pasted link."""
    last = normalised("NFKC", typed).strip().rstrip("/").rpartition("/")[2]
    return re.sub("[^A-Z0-9]", "", last.upper())

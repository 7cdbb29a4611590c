"""Numbers as phones type them, and as the game writes them."""

from decimal import Decimal

from games.engine.normalising import normalised

_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2796", "-") | {"\u2795": "+"}
)


def plainly_signed(typed: str) -> str:
    """Phones turn a hyphen into a dash, and some keyboards have wide digits."""
    return normalised("NFKC", typed).translate(_SIGNS).strip()


def written(number: Decimal) -> str:
    return f"{(number + 0).normalize():f}"

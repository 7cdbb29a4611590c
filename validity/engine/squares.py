"""The 210 playing squares, and how they are typed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from games.engine.refusals import Malformed
from validity.logic.books import LEMMON
from validity.logic.formulas import PREDICATE_LETTERS, PROPOSITIONAL_LETTERS
from validity.logic.textbook import Textbook


class Colour(StrEnum):
    LIGHT = "light"
    DARK = "dark"
    RED = "red"

    @property
    def spoken(self) -> str:
        return "red" if self is Colour.RED else f"{self} blue"


BACKWARD_ARROW = "<-"
SIDEWAYS = "'"
CONNECTIVES = ("&", "v", "->", "<->")
LETTERS = tuple(PROPOSITIONAL_LETTERS)
QUANTIFIERS = ("A", "V")
PREDICATES = tuple(PREDICATE_LETTERS)

PRINTED = {
    Colour.LIGHT: ("-", *CONNECTIVES),
    Colour.DARK: ("x", "y", "z", "w", "i", "e"),
    Colour.RED: (*QUANTIFIERS, "=", "F", "G", "H"),
}
FACES = {
    Colour.LIGHT: (*PRINTED[Colour.LIGHT], BACKWARD_ARROW),
    Colour.DARK: (*LETTERS, "i", "e", *(letter + SIDEWAYS for letter in LETTERS)),
    Colour.RED: (*QUANTIFIERS, "=", *PREDICATES),
}
"""All that a square of each colour can show. Only a blank shows a letter that is not printed."""

COLOURS = {face: colour for colour, faces in FACES.items() for face in faces}
_GLYPHS = {"-": "−", "->": "→", "<-": "←", "<->": "↔", "A": "Λ"}
_SPOKEN = {
    "-": "not",
    "&": "and",
    "v": "or",
    "->": "arrow",
    "<-": "backward arrow",
    "<->": "double arrow",
    "A": "all",
    "V": "some",
    "=": "equals",
}


def upright(face: str) -> str:
    """The symbol that shows this face when it is turned, or the face itself."""
    return "->" if face == BACKWARD_ARROW else face.removesuffix(SIDEWAYS)


def glyph(face: str, book: Textbook = LEMMON) -> str:
    """A face within a sentence, where a prime marks a sideways letter."""
    return book.glyphs.get(face) or _GLYPHS.get(face, face).replace(SIDEWAYS, "′")


@dataclass(frozen=True, slots=True)
class Square:
    """A square as it lies. `str` gives its ASCII form."""

    colour: Colour
    face: str = ""
    """What it shows, such as `->`, `<-` or `x'`. Empty for a blank not yet named."""
    blank: bool = False

    def __str__(self) -> str:
        return self.typed(LEMMON)

    def typed(self, book: Textbook) -> str:
        """As a reader of this book would type it."""
        face = book.glyphs.get(self.face, self.face)
        if not self.blank:
            return face
        return f"?{self.colour}={face}" if face else f"?{self.colour}"

    @property
    def plain(self) -> "Square":
        """This square as it lies in the available set: not turned, and not named."""
        return Square(self.colour, "" if self.blank else upright(self.face), self.blank)

    @property
    def sideways(self) -> bool:
        return self.face.endswith(SIDEWAYS)

    @property
    def glyph(self) -> str:
        """What to draw on it. The page turns the glyph if the square is `sideways`."""
        return glyph(self.face.removesuffix(SIDEWAYS))

    @property
    def spoken(self) -> str:
        name = f"sideways {self.glyph}" if self.sideways else _SPOKEN.get(self.face, self.face)
        if not self.blank:
            return name
        return f"{self.colour.spoken} blank" + (f" as {name}" if name else "")

    @property
    def ways(self) -> tuple["Square", ...]:
        """Every way in which it can be laid in a row."""
        return tuple(
            Square(self.colour, face, self.blank)
            for face in FACES[self.colour]
            if self.blank or upright(face) == upright(self.face)
        )


BAGS = {
    colour: (Square(colour, blank=True),) * 2
    + tuple(Square(colour, face) for face in faces for _ in range(12))
    for colour, faces in PRINTED.items()
}
BOX = Counter(square for bag in BAGS.values() for square in bag)
_ORDER = [
    square
    for colour, faces in PRINTED.items()
    for square in (*(Square(colour, face) for face in faces), Square(colour, blank=True))
]


def in_order(squares: Iterable[Square]) -> tuple[Square, ...]:
    return tuple(sorted(squares, key=lambda square: _ORDER.index(square.plain)))


def write_squares(squares: Iterable[Square], book: Textbook = LEMMON) -> str:
    return " ".join(square.typed(book) for square in squares)


def _write_faces(faces: Iterable[str], book: Textbook) -> str:
    return " ".join(book.glyphs.get(face, face) for face in faces)


def printed_faces(book: Textbook) -> str:
    return _write_faces((face for faces in PRINTED.values() for face in faces), book)


MAX_TYPED = 4000
_SPELLINGS = {
    "-": "~¬−–‐‑",
    "--": "—",
    "&": "∧^",
    "v": "∨",
    "->": "→⊃",
    "<-": "←",
    "<->": "↔≡",
    "A": "Λ∀",
    "V": "∃",
    "'": "′’‘",
    " ": ",",
    "": "\ufe0e\ufe0f",
}
_TO_ASCII = {ord(typed): meant for meant, spellings in _SPELLINGS.items() for typed in spellings}
_FACE = r"<->|->|<-|\S'?"
_SQUARE = re.compile(rf"\?(light|dark|red)(?:=({_FACE}))?|({_FACE})", re.IGNORECASE)


def visible(text: str) -> str:
    """The text without byte-order marks, zero-width spaces and their like."""
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def read_squares(text: str, book: Textbook = LEMMON) -> tuple[Square, ...]:
    """Squares in ASCII or in their usual symbols, with or without spaces or commas between."""
    if len(text) > MAX_TYPED:
        raise Malformed(f"A list of squares can have at most {MAX_TYPED:,} characters.")
    for face, sign in book.glyphs.items():
        text = text.replace(sign, face)
    plain = re.sub("—(?=>)|(?<=<)—", "-", visible(text)).translate(_TO_ASCII)
    return tuple(
        _blank(Colour(colour.lower()), name, book) if colour else _printed(face, book)
        for colour, name, face in _SQUARE.findall(plain)
    )


def read_square(text: str) -> Square:
    squares = read_squares(text.replace("—", "-"))
    if len(squares) != 1:
        raise Malformed("Name exactly one square, such as x, -> or ?light=v.")
    return squares[0]


def _printed(typed: str, book: Textbook) -> Square:
    if typed == "E":
        some = _write_faces("V", book)
        raise Malformed(f'"E" could be two squares. Write e for elimination, or {some} for "some".')
    # Case matters only to v and V. A small a is a name in proofs, so it is not taken for A.
    for face in (typed,) if typed == "a" else (typed, typed.swapcase()):
        if face in COLOURS and upright(face) in PRINTED[COLOURS[face]]:
            return Square(COLOURS[face], face)
    raise Malformed(
        f'There is no square "{typed}". The squares are {printed_faces(book)} and '
        "the blanks ?light ?dark ?red. Only x, y, z and w lie sideways, as x'."
    )


def _blank(colour: Colour, name: str, book: Textbook) -> Square:
    face = name.lower() if colour is Colour.DARK else name
    if colour is Colour.RED and name not in COLOURS and name != "a":
        face = name.upper()
    if not face or face in FACES[colour]:
        return Square(colour, face, blank=True)
    choices = _write_faces(FACES[colour], book)
    raise Malformed(f'A {colour.spoken} blank cannot stand for "{name}". It can be {choices}')

"""A key says in English what each letter and name of a symbolisation stands for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from games.engine.refusals import Malformed
from games.engine.wording import counted, in_series
from validity.logic.books import LEMMON
from validity.logic.countermodels import Countermodel
from validity.logic.formulas import ARBITRARY_NAMES, PROPER_NAMES, VARIABLES, Atom, Formula
from validity.logic.keyboards import plain
from validity.logic.textbook import Textbook
from validity.logic.words import with_signs
from validity.logic.worlds import Vocabulary, vocabulary

_MAX_ENTRIES = 30
_MAX_MEANING = 200
DOMAIN = "Domain"

_MAX_FALSE_LISTED = 6
_DOMAIN = "(?i:domain|universe(?: of discourse)?|ud)"
_SYMBOL = r"([A-Za-z](?:_?[0-9]{1,4})?) ?\(?((?:[s-z][, ]{0,2}){0,5})\)?"
_MEANS = r" ?(?::?=|:|[-–—]{1,2} |means |stands for )"
_ENTRY = re.compile(rf"(?:{_DOMAIN}|{_SYMBOL}){_MEANS}(.*)")
_BETWEEN = re.compile(rf";|(?:[,.](?: and)?| and) (?=(?:{_DOMAIN}|{_SYMBOL}) ?[=:])")
_VARIABLE = re.compile(r"(?<![\w'’-])[s-z](?![\w-])")
# As forall x prints a key: "______x is a fox".
_GAP = re.compile(r"(?<!_)_{2,} ?(?=[s-z]\b)")
# Any other word with a capital may be somebody's name.
_COMMON_OPENING = re.compile(
    r"(?:The|An?|It|There|This|That|You|Your|We|Our|He|His|She|Her|They|Their|My"
    r"|(?:Some|Every|No)(?:one|body|thing)?|All) "
)


@dataclass(frozen=True, slots=True)
class Meaning:
    symbol: str
    """A letter, a name as a formula holds it, or `DOMAIN`."""
    variables: str
    words: str

    @property
    def is_name(self) -> bool:
        return self.symbol[0] in ARBITRARY_NAMES + PROPER_NAMES

    def shown(self, book: Textbook) -> str:
        if self.is_name:
            return book.show_term(self.symbol)
        return book.show(Atom(self.symbol, tuple(self.variables)))

    def said_of(self, things: Sequence[str]) -> str:
        """As it reads in the middle of a sentence."""
        words = self.words
        if _COMMON_OPENING.match(words):
            words = words[0].lower() + words[1:]
        called = dict(zip(self.variables, things, strict=True))
        return _VARIABLE.sub(lambda found: called.get(found[0], found[0]), words)


def read_key(text: str, earlier: Sequence[Meaning] = (), book: Textbook = LEMMON) -> list[Meaning]:
    """The earlier meanings, and those in a text such as `P = it rains; Fx = x is a fox`."""
    key = list(earlier)
    for line in text.splitlines():
        tidy = " ".join("".join(each for each in line if plain(each)).split())
        parts = _BETWEEN.sub(";", tidy).split(";")
        for entry in filter(None, (part.strip(" ,.") for part in parts)):
            meaning = _meaning(entry, book)
            if any(each.symbol == meaning.symbol for each in key):
                symbol = book.show_term(meaning.symbol)
                raise Malformed(f"The key gives {symbol} twice. Use another letter.")
            if len(key) == _MAX_ENTRIES:
                raise Malformed(f"A key may have at most {_MAX_ENTRIES} entries.")
            key.append(meaning)
    return key


def _meaning(entry: str, book: Textbook) -> Meaning:
    found = _ENTRY.fullmatch(entry)
    words = _GAP.sub("", found[3]).strip(' ."“”') if found else ""
    fox, loves = (book.show(Atom(*each)) for each in (("F", ("x",)), ("L", ("x", "y"))))
    if not found or not words:
        raise Malformed(
            f"“{entry[:40]}” needs a letter, = and its meaning, as in P = the lamp is lit, "
            f"{fox} = x is a fox or m = Mary."
        )
    if len(words) > _MAX_MEANING:
        raise Malformed(f"A meaning may have at most {_MAX_MEANING} characters.")
    if not found[1]:
        return Meaning(DOMAIN, "", words)
    variables = "".join(filter(str.isalpha, found[2]))
    symbol = _symbol(found[1], variables, book)
    if len(set(variables)) < len(variables) or not set(variables) <= set(_VARIABLE.findall(words)):
        raise Malformed(
            f"Give {symbol} a different variable for each place, and use each in its meaning, "
            f"as in {loves} = x loves y."
        )
    return Meaning(symbol, variables, words)


def _symbol(typed: str, variables: str, book: Textbook) -> str:
    """As a formula holds it, which is found by reading one that uses it."""
    if set(variables) <= set(book.variables):
        with suppress(Malformed):
            if isinstance(atom := book.read_formula(typed + "a" * len(variables)), Atom):
                return atom.letter
        with suppress(Malformed):
            if not variables and isinstance(atom := book.read_formula(f"F({typed})"), Atom):
                return atom.terms[0]
    raise Malformed(
        f"A formula cannot use {typed}{variables}. Take a capital other than V for a sentence or a "
        f"predicate, one of {' '.join(book.names)} for a name, and {' '.join(book.variables)} "
        "for variables."
    )


def require_in_key(formula: Formula, key: Sequence[Meaning], book: Textbook = LEMMON) -> None:
    meanings = {each.symbol: each for each in key if each.symbol != DOMAIN}
    used = vocabulary([formula])
    symbols = dict.fromkeys([*(letter for letter, _ in used.letters), *used.names])
    if foreign := [book.show_term(symbol) for symbol in symbols if symbol not in meanings]:
        known = in_series(map(book.show_term, meanings))
        raise Malformed(f"The key has no {' or '.join(foreign)}. It has {known}.")
    for letter, places in used.letters:
        if places != len(variables := meanings[letter].variables):
            wanted = counted(len(variables), "term") if variables else "no terms"
            raise Malformed(f"In the key {letter} takes {wanted}, but here it has {places}.")


def in_case_of_key(text: str, key: Sequence[Meaning], book: Textbook = LEMMON) -> str:
    """Puts back the capitals that a phone adds, or that are slow to type on one."""
    symbols = {book.show_term(each.symbol)[0] for each in key if each.symbol != DOMAIN}
    variables = "".join(each.variables for each in key)
    kept = symbols | set("vV") | set(f"{variables}{VARIABLES}AE" if variables else "")
    swapped = {ord(c.swapcase()): c for c in symbols if c.swapcase() not in kept}
    return with_signs(text).translate(swapped)


def suppose(world: Countermodel, key: Sequence[Meaning], used: Vocabulary) -> str:
    """The world in the key's words. They are never negated, since English has no rule for that."""
    meanings = {each.symbol: each for each in key}
    bearers = [
        [meanings[name].said_of(()) for name in used.names if world.names[name] == thing]
        for thing in range(world.size)
    ]
    unnamed = iter(range(1, world.size + 1))
    things = [names[0] if names else f"thing {next(unnamed)}" for names in bearers]
    letters = [each for each in key if (each.symbol, len(each.variables)) in used.letters]

    def said(meaning: Meaning, held: tuple[int, ...]) -> str:
        return f"that {meaning.said_of([things[thing] for thing in held])}"

    true = [said(m, held) for m in letters for letter, held in world.true if letter == m.symbol]
    false = (
        said(meaning, held)
        for meaning in letters
        for held in product(range(world.size), repeat=len(meaning.variables))
        if (meaning.symbol, held) not in world.true
    )
    sides = [f"true {in_series(true)}"] if true else []
    quantified = used.names or not letters or any(each.variables for each in letters)
    rest = ""
    if quantified and used.count_facts(world.size) - len(true) > _MAX_FALSE_LISTED:
        symbols = in_series(each.symbol for each in letters)
        rest = f" In every {'other ' * bool(true)}case, take {symbols} to be false."
    elif listed := in_series(false):
        sides.append(f"false {listed}")
    facts = ", but ".join(sides)
    if not quantified:
        return f"Suppose it is {facts}."
    cast = in_series(
        f"{thing} (also called {in_series(names[1:])})" if names[1:] else thing
        for thing, names in zip(things, bearers, strict=True)
    )
    count = "is just one thing" if world.size == 1 else f"are just {world.size} things"
    return f"Suppose there {count}: {cast}.{f' It is {facts}.' if facts else ''}{rest}"

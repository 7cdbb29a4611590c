"""Several people on one line, as a mail program writes its recipients."""

import re
from collections.abc import Iterator

from games.engine.rosters.names import looks_like_name, plain

_TOKEN = re.compile(r'"(?:[^"\\]|\\.){0,300}"|<[^<>]{0,300}>|[^";,<\n]+|.', re.DOTALL)
_ADDRESS = re.compile(r"<?(?:mailto:)?([^\s<>@]+@[^\s<>@]+)>?")
_FIELD = re.compile(r"^ *(to|cc|bcc) ?:", re.IGNORECASE)
_AFTER_ANOTHER = re.compile(
    r"@[^\s<>@]{1,254}> *[;,][^\t\n@]{0,300}@|@[^\s<>@,;]{1,254}[;,] .{0,300}<"
)


def read_recipients(text: str) -> Iterator[tuple[str, str]] | None:
    """Each name and address, either of which may be blank. None for any other kind of text."""
    # Tabs stay, since they mark a table.
    spaced = re.sub(r"[^\S\t\r\n]", " ", text)
    lines = list(filter(None, (_FIELD.sub("", line).strip() for line in spaced.splitlines())))
    # In a table of one person a line, whatever follows the first address follows the last too.
    wrapped = len(lines) > 1 and lines[-1].endswith(">") and re.search(">[;,] .", lines[0])
    if wrapped or any(_AFTER_ANOTHER.search(line[:5000]) for line in lines[:200]):
        # A line that has an address, and stops short of the next, was wrapped.
        ends = (" " if "@" in line and "@" not in line.split()[-1] else "\n" for line in lines)
        return _recipients(plain("".join(map(str.__add__, lines, ends))))
    if len(lines) == 1:
        # Two parts with a comma between may be one person's last and first names.
        separator, fewest = (";", 2) if ";" in lines[0] else (",", 3)
        names = [name.strip() for name in lines[0].rstrip(separator).split(separator)]
        if len(names) >= fewest and all(" " in name and looks_like_name(name) for name in names):
            return ((name, "") for name in names)
    return None


def _recipients(text: str) -> Iterator[tuple[str, str]]:
    """email.utils.getaddresses cuts Outlook's unquoted "Last, First" in two."""
    words: list[str] = []
    for found in _TOKEN.finditer(text + "\n"):
        token = found[0]
        is_name = token[0] == '"' or (token[0] != "<" and text.startswith("<", found.end()))
        address = None if is_name else _ADDRESS.fullmatch(token.strip()[:300])
        if address and token.startswith("<"):
            yield _name(words), address[1]
        elif address or token in ";\n":
            if name := _name(words):
                yield name, ""
            if address:
                yield "", address[1]
        else:
            words.append(token)
            continue
        words = []


def _name(words: list[str]) -> str:
    name = "".join(words).strip(", \t")
    for quote in "\"'":
        if len(name) > 1 and name[0] == name[-1] == quote:
            name = name[1:-1].replace("\\" + quote, quote)
    return "" if _ADDRESS.fullmatch(name[:300]) else name

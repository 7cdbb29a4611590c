"""The columns of a gradebook's file: which take grades, and what each is out of."""

import re
from decimal import Decimal

from games.engine.refusals import Malformed
from games.engine.rosters.headings import (
    CANVAS_IDENTITY,
    END_OF_LINE,
    canvas_columns,
    heading_key,
    is_brightspace,
)
from games.engine.rosters.layouts import Layout, resemblance
from games.engine.rosters.sheets import Row, Sheet

_CANVAS_DROPS = re.compile(r"(current|final|override).{0,255}(score|points|grade)", re.IGNORECASE)
_BLACKBOARD_MAXIMUM = re.compile(r"\[Total.?Pts: ?(?:up to )?([\d.,]+)", re.IGNORECASE)
_BRIGHTSPACE_MAXIMUM = re.compile(r"<[^<>]{0,40}Max.?Points: ?([\d.,]+)", re.IGNORECASE)
_BRIGHTSPACE_POINTS = re.compile(r" Points Grade( ?<Numeric\b[^<]*)?$", re.IGNORECASE)
# Blackboard marks what it calculates with "up to". Moodle only names it, in the site's language.
_TOTAL = re.compile(
    r"\[Total Pts: up to |^overall grade\b"
    r"|(\btotal|\bgesamt|totaal)( ?[(\[].{0,80})?$|^(total d(el?|[uoa])|totale|summe für) ",
    re.IGNORECASE,
)
# Moodle exports these beside an item's points, but takes back only points.
_NOT_POINTS = re.compile(r"\((percentage|letter|feedback)\)$", re.IGNORECASE)
_NO_GRADES = frozenset(
    heading_key(heading)
    for heading in (
        *("", *CANVAS_IDENTITY, "OrgDefinedId", END_OF_LINE),
        *("Username", "Student ID", "ID number", "Email address", "Last Access", "Availability"),
        *("Groups", "Institution", "Department", "Last downloaded from this course"),
        *("Child Course ID", "Suspended"),
    )
)


def check_heading(heading: str) -> None:
    if _CANVAS_DROPS.search(heading):
        raise Malformed(
            "Canvas silently drops a column with a name such as “Final Grade” or “Current Score”. "
            "Choose another."
        )
    if heading_key(heading) in _NO_GRADES:
        raise Malformed(f"A gradebook keeps “{heading}” for something else. Choose another name.")


def brightspace_item(heading: str) -> str:
    """The name of the grade item in one of Brightspace's headings."""
    return _BRIGHTSPACE_POINTS.sub("", heading)


def brightspace_heading(name: str, maximum: Decimal) -> str:
    return f"{brightspace_item(name)} Points Grade <Numeric MaxPoints:{maximum.normalize():f}>"


def fillable_columns(sheet: Sheet, layout: Layout) -> dict[int, str]:
    """The headings of the columns that can take grades, by place."""
    header = layout.header(sheet)
    for_canvas, for_brightspace = canvas_columns(header), is_brightspace(header)
    possible = points_possible(sheet, layout) or Row(0, ())

    def takes_grades(place: int, heading: str) -> bool:
        if place in layout.columns.values() or heading_key(heading) in _NO_GRADES:
            return False
        if for_canvas:
            return not _CANVAS_DROPS.search(heading) and "read only" not in possible.cell(place)
        if for_brightspace:
            return bool(_BRIGHTSPACE_POINTS.search(heading))
        if _TOTAL.search(heading) or _NOT_POINTS.search(heading):
            return False
        return bool(_BLACKBOARD_MAXIMUM.search(heading)) or not resemblance(
            layout.body(sheet), place
        )

    return {place: heading for place, heading in enumerate(header) if takes_grades(place, heading)}


def points_possible(sheet: Sheet, layout: Layout) -> Row | None:
    """Canvas's row of maximums, which comes before its students."""
    top = sheet[layout.start : layout.start + 10]
    return next((row for row in top if "pointspossible" in map(heading_key, row.cells)), None)


def maximum_of(sheet: Sheet, layout: Layout, place: int) -> Decimal | None:
    """What a column is out of, if the file says, and it is not 0."""
    heading = layout.header(sheet)[place]
    if stated := _BRIGHTSPACE_MAXIMUM.search(heading):
        text = stated[1]
    else:
        if stated := _BLACKBOARD_MAXIMUM.search(heading):
            text = stated[1]
        else:
            possible = points_possible(sheet, layout)
            text = possible.cell(place) if possible else ""
        # A mark before exactly three digits groups thousands, since neither shows three places.
        text = re.sub(r"[.,](?=\d{3}(\D|$))", "", text)
    text = text.replace(",", ".")
    return Decimal(text) or None if re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,9})?", text) else None
